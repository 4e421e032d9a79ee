import bz2
import codecs
import gzip
import io
import lzma
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr import DumpError, Request, accounting
from sgeexpr.accounting import Submission
from sgeexpr.accounting.lines import MAX_LINE_LENGTH
from sgeexpr.accounting.reading import MAX_REPORTED_LINES
from tests.recorded import CAMPUS
from tests.sgeexpr.accounting.samples import classic, json_line, univa, varied

JOB = {
    "category": "-U staff -u alice -l h_rt=60 -pe smp 4",
    "project": "astro",
    "granted_pe": "smp",
    "slots": 4,
}


@pytest.fixture
def read(tmp_path):
    def read(content, reader=accounting.records):
        path, found = tmp_path / "accounting", []
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        result = reader(path, found.append)
        result = result if isinstance(result, Counter) else list(result)
        return result, [each.message.removeprefix(str(path)) for each in found]

    return read


@pytest.mark.parametrize("line", [classic, univa, json_line])
def test_every_dialect_gives_the_same_record(read, line):
    (record,), faults = read(line(**JOB))
    assert not faults
    assert (record.qname, record.owner, record.job_number, record.slots) == ("all.q", "alice", 1, 4)
    assert (record.start_time, record.ru_wallclock, record.cpu, record.maxvmem) == (
        1700000100,
        3600,
        3512.75,
        2**30,
    )
    assert (record.project, record.granted_pe, record.pe_taskid) == ("astro", "smp", None)
    assert record.words == ("-l", "h_rt=60", "-pe", "smp", "4", "-P", "astro")
    assert [record] == read(classic(**JOB))[0]


def test_qacct_output_gives_the_records_of_the_file():
    records = list(accounting.records(CAMPUS / "dump/accounting"))
    assert len(records) == 9
    assert list(accounting.records(CAMPUS / "dump/qacct-j.txt")) == records


@pytest.mark.parametrize(
    "start, maxvmem, mem",
    [
        ("Tue Nov 14 22:15:00 2023", "1.000GB", "7.500GBs"),
        ("2023-11-14 22:15:00.000000", "1073741824", "7.500"),
        ("11/14/2023 22:15:00.000", "1024.000M", "7.5"),
    ],
)
def test_qacct_output_of_each_fork(read, start, maxvmem, mem):
    text = f"=====\nqname q\nhostname h\nowner o\njobnumber 7\nstart_time {start}\n"
    text += "failed 100 : assumedly after job\n"
    text += f"exit_status 137 (Killed)\nsubmit_cmd qsub a:b\nmem {mem}\nmaxvmem {maxvmem}\n"
    (record,), faults = read(text + "Total System Usage\n  WALLCLOCK  CPU\n=======\n  1  2.0\n")
    assert not faults
    assert (record.failed, record.exit_status, record.mem, record.maxvmem) == (100, 137, 7.5, 2**30)
    assert record.start_time % 900 == 0  # whatever the time zone
    assert record.words is None
    assert read(text, accounting.count_requests) == (Counter(), [": skipped 1 record with no category"])


@pytest.mark.parametrize(
    "category, words",
    [
        ("NONE", []),
        ("-U a,b -u bob", []),
        ("-q a,b -masterq a -l x=1 -soft -q c -l y=2 -pe mpi* 2-8", None),
        ("-q a | b -l x=1", ["-q", "a | b", "-l", "x=1"]),
        ("-pe smp -4 -ckpt c -I y -ar 3", ["-pe", "smp", "-4", "-ckpt", "c", "-now", "y", "-ar", "3"]),
        ("-l h_rt=1:30:00,s_rt=1:0:0", None),
        ("-l x=1 -binding no_job_binding 0 0 0 0 no_explicit_binding", ["-l", "x=1"]),
        ("-binding linear_automatic 4 0 0 0 no_explicit_binding", ["-binding", "linear:4"]),
        ("-binding env striding 2 1 0 4 no_explicit_binding", ["-binding", "env", "striding:2:4:1,0"]),
    ],
)
def test_a_category_becomes_qsub_options(read, category, words):
    expected = tuple(category.split() if words is None else words)
    assert read(classic(category=category))[0][0].words == expected
    assert read(classic(category=category), accounting.count_requests)[0] == {
        (expected, "alice", "staff", None): 1
    }
    assert not [each for each in Request.parse(expected).diagnostics if each.severity == "error"]


def test_the_byte_255_stands_for_a_colon(read):
    data = classic(category="-l h_rt=1~0~0").encode().replace(b"~", b"\xff")
    assert read(data)[0][0].words == ("-l", "h_rt=1:0:0")


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "blanks": lambda text: text.replace("\n", " \t\n\n").encode(),
    "indented": lambda text: (" " + text.replace("\n", "\n ")).encode(),
    "no last line end": lambda text: text.strip().encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}


@pytest.mark.parametrize("reader", [accounting.records, accounting.count_requests])
@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_was_saved(read, saving, reader):
    text = classic(**JOB) + univa(owner="zoë") + json_line(job_number=3)
    assert read(SAVINGS[saving](text), reader) == read(text, reader)
    assert not read(text, reader)[1]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(gzip.compress(classic().encode()))))
    )
    assert [record.owner for record in accounting.records("-")] == ["alice"]


def test_a_bad_line_is_named_and_passed_over(read):
    text = (
        "Jobs of March\n"
        + classic()
        + classic(cpu="nan")
        + json_line()[:50]
        + "\n"
        + classic()
        + classic()[:70]
    )
    records, faults = read(text)
    assert len(records) == 2
    assert faults == [
        ":1: skipped this line: it has 1 of the 45 fields of a record",
        ':3: skipped this line: "nan" is no number',
        ":4: skipped this line: it is not a whole JSON object",
        ":6: skipped this line: it has 10 of the 45 fields of a record",
    ]


def test_a_cut_record_of_qacct_is_named(read):
    text = (CAMPUS / "dump/qacct-j.txt").read_text()
    records, faults = read(text[: text.rindex("ru_utime")])
    assert len(records) == 8
    assert faults == [":362: skipped this record: it ends before maxvmem"]


def test_a_cut_archive_gives_what_it_holds(read):
    packed = gzip.compress(varied(["q@h"], 500).encode())
    records, faults = read(packed[: len(packed) // 2])
    assert 200 < len(records) < 300
    assert "damaged or cut short" in faults[0]


def test_many_bad_lines_are_counted(read):
    _, faults = read(classic() + "?\n" * (MAX_REPORTED_LINES + 5))
    assert faults[MAX_REPORTED_LINES:] == [": skipped 5 more lines"]


def test_with_no_one_to_report_to_it_warns(tmp_path):
    (tmp_path / "a").write_text(classic() + "?\n")
    with pytest.warns(UserWarning, match="a:2: skipped"):
        assert len(list(accounting.records(tmp_path / "a"))) == 1


@pytest.mark.parametrize(
    "content, message",
    [("hello\n", "holds no accounting record"), ("x" * 2 * MAX_LINE_LENGTH, "a line is over")],
    ids=["other text", "endless line"],
)
def test_what_is_no_accounting_file_is_refused(read, content, message):
    with pytest.raises(DumpError, match=message):
        read(content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(DumpError, match="No such file"):
        accounting.count_requests(tmp_path / "none")


def test_counting_agrees_with_the_records(read):
    text = varied(["q@h"], 2000) + univa(**JOB) + json_line(**JOB) + json_line(pe_taskid="1.h")
    jobs = [record for record in read(text)[0] if not record.pe_taskid]
    assert read(text, accounting.count_requests) == (
        Counter(Submission(job.words, job.owner, job.group, job.project) for job in jobs),
        [],
    )


def test_progress_ends_at_the_size_of_the_file(tmp_path):
    path, calls = tmp_path / "a", []
    size = path.write_bytes(classic().encode() * 3000)
    accounting.count_requests(path, progress=lambda done, total: calls.append((done, total)))
    assert len(calls) > 1
    assert calls[-1] == (size, size)


@given(
    st.sampled_from([classic(), univa(), json_line()]),
    st.integers(0, 400),
    st.integers(0, 9),
    st.binary(max_size=6),
)
def test_a_damaged_line_is_read_or_reported(tmp_path_factory, line, at, cut, noise):
    path, faults = tmp_path_factory.getbasetemp() / "damaged", []
    path.write_bytes((classic() + line[:at]).encode() + noise + line[at + cut :].encode())
    assert len(list(accounting.records(path, faults.append))) + len(faults) >= 2 - (at == 0)


def test_a_faulty_line_of_the_job_that_is_looked_for_is_placed(tmp_path):
    text = classic() * 2000 + classic(job_number=77, slots="x") + classic(job_number=77)
    (tmp_path / "accounting").write_text(text, encoding="utf-8")
    faults = []
    assert len(list(accounting.records(tmp_path / "accounting", faults.append, job=77))) == 1
    assert ["accounting:2001: " in each.message for each in faults] == [True]


@pytest.mark.parametrize("job", [1, "3000", "12x", "last", "*ast", "[l]ast"])
def test_looking_for_one_job_finds_what_reading_all_does(tmp_path, job):
    lines = [classic(job_number=number, job_name="early") for number in range(1, 3000)]
    lines += [classic(job_number=3000, job_name="last"), json_line(job_number=12), classic(job_number=1)]
    (tmp_path / "accounting").write_text("\n".join(lines), encoding="utf-8")
    every = list(accounting.records(tmp_path / "accounting"))
    expected = {1: [0, -1], "12x": [11, -2]}.get(job, [-3])
    assert list(accounting.records(tmp_path / "accounting", job=job)) == [every[at] for at in expected]
