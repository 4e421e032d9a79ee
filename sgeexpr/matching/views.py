"""The ways in which Grid Engine's commands look at one cluster."""

from typing import NamedTuple

_OUT_OF_SERVICE = "cdosuCDES"


class View(NamedTuple):
    """What one kind of question takes into account."""

    changing_load: bool  # load values such as mem_free exist
    usage: bool  # consumables and quotas offer what running jobs leave, not their capacity
    exclusive_use: bool  # running jobs count for exclusive access
    closed_states: str = ""  # instances in one of these states take no job
    is_verification: bool = False  # qsub's own test, which has faults with a parallel job's master task
    follows_order: bool = False  # hosts are taken in the scheduler's order, and not in the best one
    scaled_load: bool = False  # a host's load_scaling applies
    books_load: bool = False  # a consumable's load value caps its capacity, and so all the slots together
    best_load: bool = False  # a number that moves with the load is the best that it can ever be


# An empty and idle cluster: what decides between "never" and the rest.
CAPACITY = View(changing_load=True, usage=False, exclusive_use=False, scaled_load=True, best_load=True)
# qsub -w v and -w e, qselect, qstat -l.
VERIFY = View(changing_load=False, usage=False, exclusive_use=True, is_verification=True)
# qsub -w p, qhost -l.
POKE = View(
    changing_load=True, usage=True, exclusive_use=True, closed_states=_OUT_OF_SERVICE, is_verification=True
)
# The scheduler itself, which also heeds load alarms.
SCHEDULER = POKE._replace(
    closed_states=_OUT_OF_SERVICE + "aA", is_verification=False, scaled_load=True, books_load=True
)
