import io
import pickle
import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr import Request, lint_request
from sgeexpr.request import default_files, from_command_line, reading
from sgeexpr.request.table import COMMANDS, ENTRIES
from sgeexpr.request.words import command_line


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name, text: Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def codes(request):
    return [each.code for each in request.diagnostics]


def test_each_value_knows_its_place():
    request = Request.from_text("#!/bin/sh\n#$ -cwd -l ib,os='a|b'\n", name="job.sh")
    value = request.resources[1].value
    assert (value.text, str(value.span), value.span.text) == ("a|b", "job.sh:2:19", "a|b")


def test_words_after_the_script_are_its_own():
    request = Request.parse("-N fit run.sh -l 3 -q")
    assert (request.name, request.script, request.script_args) == ("fit", "run.sh", ("-l", "3", "-q"))
    assert not request.resources and not request.diagnostics


def test_parse_reads_no_file(here):
    here("job.sh", "#$ -l os=a\n")
    here("more", "-l os=b\n")
    request = Request.parse("-@ more job.sh")
    assert not request.resources and codes(request) == ["SGE116"]


def test_huge_ranges_are_not_spelt_out():
    request = Request.parse("-t 1-10000000 -pe mpi 2-")
    assert (request.tasks.size, request.pe.ranges, codes(request)) == (10_000_000, ((2, 9_999_999),), [])


@pytest.mark.parametrize(
    ("command", "args", "expected"),
    [
        ("qrsh", "-cwd -V make", []),
        ("qrsh", "-cwd", ["SGE107"]),
        ("qrsh", "-t 1-3 make", ["SGE107"]),
        ("qlogin", "-l ib -now n", []),
        ("qlogin", "bash", ["SGE104"]),
        ("qsh", "-display :0 -S /bin/sh", []),
        ("qalter", "-h u -ot 5 17 18", []),
        ("qalter", "-h x 17", ["SGE103"]),
        ("qalter", "-clear 17", ["SGE107"]),
        ("qresub", "-h u 17", []),
        ("qresub", "-l ib 17", ["SGE107"]),
    ],
)
def test_each_command_takes_its_own_options(command, args, expected):
    assert [code for code in codes(Request.parse(args, command=command)) if code != "SGE116"] == expected


@pytest.mark.parametrize(
    ("command", "args", "interactive"),
    [("qsub", "", False), ("qsub", "-now Yes", True), ("qrsh", "", True), ("qlogin", "-now n", False)],
)
def test_interactive(command, args, interactive):
    assert Request.parse(args, command=command).interactive is interactive


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("-masterl a=1 -l b=2", "-scope master -l a=1 -scope global -l b=2"),
        ("-l a=1 -mods l_hard a 2 -adds q_soft x.q ''", "-l a=1 -l a=2 -soft -q x.q"),
        ("-l a=1,b=2 -soft -l a=3 -clears l_hard a", "-l b=2 -soft -l a=3"),
        ("-l a=1 -q x.q -clearp l_hard", "-q x.q"),
        ("-jc long -par 8 -mods M me '' -cwd", "-jc long -par 8 -mods M me '' -cwd"),
    ],
)
def test_later_options_are_applied_or_kept_and_noted(args, expected):
    request = Request.parse(f"{args} job.sh")
    assert (str(request), request.script, set(codes(request))) == (expected, "job.sh", {"SGE108"})


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("-l ib", "-q a -soft -l rack=r1 -q b -P p -ac X=1 -hard -l ib"),
        ("-soft -q c", "-l os=a,h_rt=60 -q a -soft -l rack=r1 -P p -ac X=1 -q c"),
        (
            "-l '' -q c -q d -P r -ac Y=1 17",
            "-soft -l rack=r1 -q b -ac X=1 -hard -l '' -q c -q d -P r -ac Y=1",
        ),
    ],
)
def test_qalter_replaces_each_list_that_it_names(args, expected):
    altered = Request.parse("-l os=a,h_rt=60 -q a -soft -l rack=r1 -q b -P p -ac X=1").altered(args)
    assert (str(altered), codes(altered)) == (expected, [])


@pytest.mark.parametrize(
    ("args", "code"), [("-N 1x", "SGE109"), ("-b y", "SGE107"), ("-t 1-3", "SGE107"), ("-tc 3", "SGE111")]
)
def test_qalter_is_checked_too(args, code):
    assert codes(Request.parse("-cwd").altered(args)) == [code]


def test_an_empty_argument_takes_a_setting_back():
    assert str(Request.parse("-P astro -pe smp 2 -V -P '' -pe '' 2")) == "-V"


def test_a_dependency_between_tasks_needs_an_array():
    assert codes(Request.parse("-hold_jid_ad 0")) == ["SGE111"]


def test_derived_requests():
    request = Request.parse("-l a=1,b=2 -q x -pe smp 2 job.sh")
    a, b = request.resources
    assert str(request.with_value(b, "3")) == "-l a=1 -l b=3 -q x -pe smp 2"
    assert str(request.without_resources([a]).without("-q")) == "-l b=2 -pe smp 2"
    assert str(request.with_options("-pe mpi 4 -q y")) == "-l a=1,b=2 -pe mpi 4 -q y"
    assert request.with_value(b, "3").resources[0].span == a.span


def test_an_options_file_stands_in_place_but_keeps_its_own_hardness(here):
    here("outer", "# a remark\n-@ inner\n-soft\n")
    here("inner", "-l os=f\r\n-q long.q\r\n")
    request = from_command_line("-q all.q -soft -@ outer -hard -l os=c")
    assert (str(request), codes(request)) == ("-q all.q -l os=f -q long.q -l os=c", [])


def test_a_missing_options_file_ends_its_line(here):
    request = Request.from_text("#$ -V -@ nosuch -cwd\n#$ -l ib\n")
    assert (str(request), codes(request)) == ("-V -l ib", ["SGE114"])
    assert codes(from_command_line("-@ nosuch")) == ["SGE112"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"f0": "-@ f1", "f1": "-@ ./f0"}, "includes itself"),
        ({f"f{n}": f"-@ f{n + 1}" for n in range(40)}, "nested 32 deep"),
        ({f"f{n}": f"-@ f{n + 1}\n" * 2 for n in range(30)} | {"f30": "-cwd"}, "1,000 files"),
        ({"f0": "-l " + "a," * 600_000}, "250,000 characters"),
        ({"f0": "-zork\n" * 2000}, "1,000 problems"),
    ],
)
def test_options_files_past_a_limit_are_refused(here, files, message):
    for name, text in files.items():
        here(name, text)
    assert message in from_command_line("-@ f0").diagnostics[-1].message


def test_a_script_past_the_limit_is_refused(here, monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 2**20)
    here("job.sh", "true\n" * 2**18)
    assert (
        Request.from_script("job.sh").diagnostics[0].message == '"job.sh" is larger than the limit of 1 MiB'
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        ("#$ -cwd\n".encode("utf-16"), "is in UTF-16"),
        ("#$ -cwd\n".encode("utf-16-be"), "is in UTF-16"),
        (b"\x7fELF\2\1\1\0", "holds a NUL byte"),
    ],
)
def test_a_file_that_is_no_script_is_named_for_what_it_is(here, content, message):
    here("job.sh", content)
    (diagnostic,) = Request.from_script("job.sh").diagnostics
    assert message in diagnostic.message


@pytest.mark.parametrize("path", ["nosuch.sh", ".", "a\0b"])
def test_an_unreadable_script_is_a_diagnostic(path):
    assert "SGE112" in codes(Request.from_script(path, "-N x"))


def test_the_script_names_the_job_unless_something_else_does(here):
    here("01_fit.sh", "true\n")
    assert codes(Request.from_script("01_fit.sh")) == ["SGE109"]
    assert codes(Request.from_script("01_fit.sh", ["-N", "fit"])) == []


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"#$ -l os=\xe9\n")))
    request = from_command_line("-cwd - one")
    assert (request.name, str(request.resources[0].span)) == ("STDIN", "<stdin>:1:7")


def test_two_dashes_end_the_options():
    request = Request.parse("-cwd -- one")
    assert (str(request), request.script, request.script_args, codes(request)) == ("-cwd", "-", ("one",), [])


def test_default_files_are_found_in_order_and_read_only_when_given(here, tmp_path, monkeypatch):
    for folder in ("root/cell/common", "home"):
        (tmp_path / folder).mkdir(parents=True)
    for name, value in (
        ("SGE_ROOT", "root"),
        ("SGE_CELL", "cell"),
        ("HOME", "home"),
        ("USERPROFILE", "home"),
    ):
        monkeypatch.setenv(name, value)
    here("root/cell/common/sge_request", "-l os=cell -S /bin/sh\n")
    here("home/.sge_request", "-l os=home\n")
    here(".sge_request", "-l os=here\n")
    assert str(from_command_line("")) == ""
    request = from_command_line("", command="qlogin", defaults=default_files())
    assert (str(request), codes(request)) == ("-l os=cell -l os=home -l os=here", [])


PIECES = [
    *ENTRIES,
    "a=1,b",
    "smp",
    "2-4",
    "y",
    "all.q@@g",
    "l_hard",
    "master",
    "h=!a",
    "$X",
    "",
    "'",
    "#",
    ",",
]
WORDS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8)


@given(st.text(" \t'\"\\ab", max_size=12))
def test_a_text_is_cut_as_a_shell_cuts_it(text):
    try:
        expected = shlex.split(text)
    except ValueError:
        expected = None
    words = command_line(text)
    assert expected in (None, [word.text for word in words])
    assert all(
        word.slice(at, at + 1).span.text == letter for word in words for at, letter in enumerate(word.text)
    )


@given(WORDS, st.sampled_from(COMMANDS))
def test_any_words_make_a_request_that_pickles(words, command):
    request = Request.parse(words, command=command)
    assert lint_request(pickle.loads(pickle.dumps(request))) == lint_request(request)


@given(WORDS)
def test_printing_then_parsing_gives_the_same_request(words):
    request = Request.parse(words)
    assert Request.parse(str(request)).words() == request.words()


@pytest.mark.parametrize(
    ("written", "tasks"),
    [
        ("9,5", (5, 9, 4)),
        ("1,1", (1, 1, 1)),
        ("1,5,3", (1, 5, 2)),
        ("1-4,2-6", (1, 6, 1)),
        ("2,4-8:2", (2, 8, 2)),
        ("1,3,6", None),
        ("1-3,5", None),
        ("1-3,7-9", None),
    ],
)
def test_a_list_of_tasks_is_taken_if_it_makes_one_range(written, tasks):
    request = Request.parse(["-t", written])
    assert (request.tasks and request.tasks[:3], bool(request.diagnostics)) == (tasks, not tasks)
