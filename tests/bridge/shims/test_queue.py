"""What a real pool of one user does not show: other users, other programs' jobs, and failures."""

from xml.etree import ElementTree

import pytest

from bridge.shims.control import qdel, qhold, qrls
from bridge.shims.qacct import qacct
from bridge.shims.qstat import qstat
from bridge.shims.waiting import attend, let_start
from tests.bridge.shims.pretend import Pool, ad


def columns(pool, words, *wanted):
    output, errors, status = pool.answer(qstat, words)
    assert (errors, status) == ([], 0)
    return [tuple(line.split()[column] for column in wanted) for line in output[2:]]


def test_jobs_of_condor_submit_are_listed_too():
    batch = {"name": None, "JobBatchName": "two words", "TotalSubmitProcs": 3}
    pool = Pool([*(ad(5, each, **batch) for each in range(3)), ad(6, status=2, name=None, Cmd="/bin/fit")])
    assert columns(pool, "", 0, 2, 4, -1) == [("6", "fit", "r", "1"), ("5", "two_words", "qw", "1-3:1")]
    assert "job_name:                   fit" in pool.answer(qstat, "-j 6")[0]


def test_the_watcher_and_other_users_jobs_are_not_listed():
    pool = Pool([ad(1), ad(2, name=None, SgeWatcher=True), ad(3, owner="bob")])
    assert columns(pool, "", 0) == [("1",)]
    assert columns(pool, "-u *", 0) == [("1",), ("3",)]


def test_a_hold_by_the_system_is_the_error_state_and_gives_its_reason():
    pool = Pool([ad(1, status=5, HoldReasonCode=26, HoldReason="ran too often")])
    assert columns(pool, "", 4) == [("Eqw",)]
    assert "error reason    1:          ran too often" in pool.answer(qstat, "-j 1")[0]


@pytest.mark.parametrize("codes", [(34, 0), (21, 1401)])
def test_a_job_that_is_held_for_passing_a_limit_is_being_deleted(codes):
    pool = Pool([ad(1, status=5, LastJobStatus=2, HoldReasonCode=codes[0], HoldReasonSubCode=codes[1])])
    assert columns(pool, "", 4) == [("dr",)]


@pytest.mark.parametrize("words", ["-r -xml", "-j 1 -xml"])
def test_xml_keeps_users_text(words):
    pool = Pool([ad(1, name="a%3Cb%3E&%22", SgeWords="-l os=%3Cx%3E&y job.sh")])
    texts = set(ElementTree.fromstring("\n".join(pool.answer(qstat, words)[0])).itertext())
    assert {'a<b>&"', "<x>&y"} <= texts


@pytest.mark.parametrize(
    ("command", "option"), [(qstat, "-f"), (qstat, "-g c"), (qstat, "-ext"), (qacct, "-l")]
)
def test_an_unsupported_option_is_refused_by_name(command, option):
    output, errors, status = Pool().answer(command, option + " arch=x" * (option == "-l"))
    assert (output, status) == ([], 1)
    assert f'the option "{option}" is not supported' in errors[0]


@pytest.mark.parametrize("command", [qstat, qacct])
def test_a_schedd_that_is_down_is_not_taken_for_an_empty_queue(command):
    output, errors, status = Pool(failing=["condor_q", "condor_history"]).answer(command, "-j 1")
    assert (output, status) == ([], 1)
    assert errors[0].startswith("error: unable to contact qmaster")


def test_a_name_means_only_the_callers_jobs():
    pool = Pool([ad(1), ad(2, owner="bob")])
    assert pool.answer(qdel, "job") == (["alice has deleted job 1"], [], 0)
    assert pool.commands[-1] == ["condor_rm", "1.0"]


def test_another_users_job_is_denied():
    pool = Pool([ad(2, owner="bob")], failing=["condor_rm", "condor_hold"])
    denial = 'alice - you do not have the necessary privileges to delete the job "2"'
    assert pool.answer(qdel, "2") == ([denial], [], 1)
    denial = 'denied: "alice" must be at least owner of job 2 to change job attributes'
    assert pool.answer(qhold, "2") == ([denial], [], 18)


def edits(pool):
    let_start(pool.schedd, pool.schedd.tasks())
    return [argv[2:4] for argv in pool.commands if argv[0] == "condor_qedit"]


def test_a_job_waits_for_another_users_job_until_it_has_left_the_queue():
    dependent = ad(2, SgeDependent=True, SgeAfterJobs="1")
    assert edits(Pool([ad(1, status=5, owner="bob"), dependent])) == []
    assert edits(Pool([dependent])) == [["ClusterId == 2 && member(ProcId,{ 0 })", "SgeDependent"]]


def test_tasks_with_different_steps_are_paired_by_their_numbers():
    second_of_two = ad(1, 1, SgeTasks="1-4:2")
    tasks = [ad(2, each, SgeTasks="1-4:1", SgeDependent=True, SgeAfterTasks="1") for each in range(4)]
    assert edits(Pool([second_of_two, *tasks])) == [
        ["ClusterId == 2 && member(ProcId,{ 0,1 })", "SgeDependent"]
    ]


def test_one_watcher_is_started_and_only_if_a_job_waits():
    waiting, watcher = ad(2, SgeThrottled=True), ad(3, status=2, name=None, SgeWatcher=True)
    pools = [Pool([ad(1)]), Pool([waiting]), Pool([waiting, watcher])]
    for pool in pools:
        attend(pool.schedd)
    assert [len(pool.submitted) for pool in pools] == [0, 1, 0]


def test_qrls_starts_a_watcher_that_is_missing():
    pool = Pool([ad(2, SgeDependent=True, SgeAfterJobs="1")])
    assert pool.answer(qstat, "-j 2")[0][-1].endswith("run `qrls 2`")
    assert pool.answer(qrls, "2") == ([], [], 0)
    assert "MY.SgeWatcher = true" in pool.submitted[0]


@pytest.mark.parametrize("option", ["-u", "-s", "-q"])
def test_an_empty_argument_is_not_answered_with_an_empty_queue(option):
    assert Pool([ad(1)]).answer(qstat, [option, ""]) == ([], [f"{option} option must have argument"], 1)


def test_only_commas_part_the_items_of_a_list():
    pool = Pool([ad(1), ad(2)])
    assert pool.answer(qdel, ["1 2"]) == ([], ['error: ERROR! "1 2" is an invalid job-task identifier'], 1)
    assert pool.answer(qhold, ["1 2"]) == ([], ['ERROR! "1 2" is an invalid job-task identifier'], 2)
    assert pool.answer(qdel, ["1,2"])[0] == ["alice has deleted job 1", "alice has deleted job 2"]


@pytest.mark.parametrize(("code", "ending"), [(3, ["30", "100"]), (1, ["100", "137"]), (34, ["37", "137"])])
def test_the_record_of_a_job_that_was_removed_while_held_goes_by_the_cause_of_the_hold(code, ending):
    removed = ad(1, status=3, LastJobStatus=5, LastHoldReasonCode=code, NumJobStarts=1, ExitCode=100)
    lines = Pool(history=[removed]).answer(qacct, "-j 1")[0]
    assert [line.split()[1] for line in lines if line.startswith(("failed", "exit_status"))] == ending


def test_qacct_takes_the_number_from_what_terse_printed_for_an_array():
    assert Pool().answer(qacct, "-j 3.1-4:1") == ([], ["error: job id 3 not found"], 1)
