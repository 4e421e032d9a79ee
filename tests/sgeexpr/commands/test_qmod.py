import pytest

from tests.recorded import CAMPUS
from tests.sgeexpr.commands.running import run


@pytest.mark.parametrize("option", ["-e", "-d", "-c", "-cq", "-rq", "-sq", "-usq", "-f -r", "-s", "-us"])
def test_it_lists_what_qselect_does(campus, option):
    pattern = "'all.q|short.q@@rack1|@arm'"
    result = run(f"qmod {option} {pattern}", campus)
    assert (result.status, result.stdout) == (0, run(f"qselect -q {pattern}", campus).stdout)
    assert result.stderr.startswith("would ")


def test_options_act_in_a_fixed_order_and_build_on_each_other(campus):
    rows = run("qmod -sq all.q@sun2 -e all.q@node05 -d all.q@node05 all.q@node06 --format json", campus).json
    assert [(row["action"], row["hostname"][:6], row["changes"], row["jobs"]) for row in rows] == [
        ("disable", "node05", True, []),
        ("disable", "node06", False, []),
        ("enable", "node05", True, []),
        ("suspend", "sun2", True, ["3"]),
    ]


def test_an_item_that_names_nothing_fails_but_the_others_count(campus):
    result = run("qmod -d nosuch,all.q@sun1", campus)
    assert (result.status, result.lines) == (1, ["all.q@sun1"])
    assert '"nosuch" names no queue instance' in result.stderr


def test_without_states_it_cannot_say_what_would_change():
    result = run("qmod -d all.q@sun1 --format json", CAMPUS / "dump/qselect.txt")
    assert result.json[0]["changes"] is None
    assert "`qstat -f`" in result.stderr


@pytest.mark.parametrize("args", ["-c 17", "-sj 17", "-f", "all.q"])
def test_jobs_and_empty_commands_are_refused(campus, args):
    assert run(f"qmod {args}", campus)[:2] == (2, "")
