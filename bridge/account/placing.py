"""What can become of -l, -q, -masterq, -pe and -P, and of a cluster's configuration."""

from bridge.account.entries import Fate, Outcome

TESTED = Outcome("S2C101", Fate.EXACT, "a condition in Requirements")
BOOKED = Outcome("S2C102", Fate.EXACT, "booked with a `request_` command or a concurrency limit")
TIMED = Outcome("S2C103", Fate.EXACT, "the job is stopped at its time limit")
RANKED = Outcome("S2C104", Fate.EXACT, "a soft request counts one in Rank")
OVERRIDDEN = Outcome("S2C105", Fate.EXACT, "a later request for the same resource wins, as in Grid Engine")
PROJECT = Outcome("S2C106", Fate.EXACT, "a project is an attribute of the job, and its accounting group")
SLOTS = Outcome("S2C107", Fate.EXACT, "slots on one host")

PER_SLOT = Outcome("S2C121", Fate.ASSUMPTION, "whether an amount is for each slot or for the job")
ALLOCATION = Outcome("S2C122", Fate.ASSUMPTION, "whether a parallel environment keeps to one host")
HOST_NAMES = Outcome("S2C123", Fate.ASSUMPTION, "an operand with no dot tests the host's short name")
ARCHITECTURES = Outcome("S2C124", Fate.ASSUMPTION, "`arch` is tested against a table of architectures")
MEANING = Outcome("S2C125", Fate.ASSUMPTION, "what a resource stands for is read off its name")

UNADVERTISED = Outcome("S2C201", Fate.APPROXIMATED, "no host of a stock pool advertises the resource")
NO_QUEUES = Outcome("S2C202", Fate.APPROXIMATED, "a stock pool has no queues or host groups")
LOAD_VALUE = Outcome("S2C203", Fate.APPROXIMATED, "a changing load value has no live counterpart")
TOO_SMALL = Outcome("S2C204", Fate.APPROXIMATED, "HTCondor books an amount that Grid Engine does not")
NOT_ENFORCED = Outcome("S2C205", Fate.APPROXIMATED, "a limit on the job's processes is not set")
ROUNDED = Outcome("S2C206", Fate.APPROXIMATED, "an amount is rounded up to a whole number")
SLOT_RANGE = Outcome("S2C207", Fate.APPROXIMATED, "a range of slots becomes its least count")
SEVERAL_HOSTS = Outcome("S2C208", Fate.APPROXIMATED, "a job may span hosts")
SEVERAL_PES = Outcome("S2C209", Fate.APPROXIMATED, "a pattern names parallel environments that differ")
SCOPE = Outcome("S2C210", Fate.APPROXIMATED, "a request for some tasks is applied to all")
WHOLE_HOST = Outcome("S2C211", Fate.APPROXIMATED, "exclusive use becomes a request for every core")
NOT_IN_DUMP = Outcome("S2C212", Fate.APPROXIMATED, "the dump lacks what would decide")
NO_PLATFORM = Outcome("S2C213", Fate.APPROXIMATED, "no known architecture matches")
SOFT_LIMIT = Outcome("S2C214", Fate.APPROXIMATED, "no warning signal is sent at a soft time limit")
UNCOUNTED = Outcome("S2C215", Fate.APPROXIMATED, "a ceiling holds for each job, not for all jobs together")
CLAIMED = Outcome("S2C216", Fate.APPROXIMATED, "a job's Unix group is taken on its word")

IGNORED = Outcome("S2C251", Fate.DROPPED, "the site file says to ignore the resource")
MASTER = Outcome("S2C252", Fate.DROPPED, "a request for the master task of a job that spans hosts")
NO_COUNTERPART = Outcome("S2C253", Fate.DROPPED, "nothing in the pool stands for the resource")
POLICY = Outcome("S2C254", Fate.DROPPED, "a setting of a queue is not in the generated configuration")
