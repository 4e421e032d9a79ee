"""Files as people really save and pack them, and files that are damaged or hostile."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import sys
import tarfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sgeexpr import readers
from sgeexpr.errors import DumpError
from sgeexpr.model import Fact
from sgeexpr.readers import archives, documents, formats
from sgeexpr.readers.assembly import groups
from sgeexpr.readers.formats import xml
from tests.sgeexpr.readers.samples import DUMP, codes, everything, group, host, queue, read, recorded

EXAMPLE = Path(readers.__file__).with_name("example.txt").read_text(encoding="utf-8")
ELM = host("elm").encode()

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "tabs": lambda text: re.sub(" {2,}", "\t", text).encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t \n").encode(),
    "title": lambda text: f"Our cluster, März 2026\n\n{text}".encode("latin-1"),
    "indented": lambda text: re.sub("(?m)^", "    ", text).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode(), 1),
}


@pytest.fixture(scope="module")
def campus():
    return everything(readers.load(DUMP))


def load(tmp_path, data):
    (tmp_path / "dump").write_bytes(data)
    return readers.load(tmp_path / "dump")


def tar_of(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size, info.type = len(content), tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def zip_of(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_dump_reads_the_same_however_it_was_saved(tmp_path, campus, form):
    for path in filter(Path.is_file, DUMP.rglob("*")):
        copy = tmp_path / f"{path.parent.name}-{path.name}"
        copy.write_bytes(SAVED_AS[form](path.read_text(encoding="utf-8")))
    found = everything(readers.load(tmp_path))
    assert found == campus


@pytest.mark.parametrize("kind", ["tar", "gztar", "zip"])
def test_archives(tmp_path, campus, kind):
    assert everything(readers.load(shutil.make_archive(tmp_path / "dump", kind, DUMP))) == campus


@pytest.mark.parametrize("compress", [bz2.compress, lzma.compress, lambda data: zip_of({"inner.tar": data})])
def test_other_wrappings(tmp_path, compress):
    assert list(load(tmp_path, compress(tar_of({"a": ELM}))).exec_hosts) == ["elm"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(zip_of({"a": ELM}))))
    assert list(readers.load("-").exec_hosts) == ["elm"]


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_only_an_empty_folder_says_that_there_is_none(tmp_path, pack):
    found = load(tmp_path, pack({"projects/": b"", "projects/a": ELM, "projects/pe/": b""}))
    assert found.missing & {Fact.PES, Fact.PROJECTS} == {Fact.PROJECTS}


@pytest.mark.parametrize("pack", [tar_of, zip_of])
def test_members_that_point_outside_are_skipped(tmp_path, pack):
    oak = host("oak").encode()
    found = load(tmp_path, pack({"../out": oak, "/abs": oak, "a": ELM, "__MACOSX/._a": b"\0\0\0"}))
    assert (list(found.exec_hosts), codes(found)) == (["elm"], ["SGE502", "SGE502"])


@pytest.mark.parametrize("size", [1024, 1600])
def test_an_archive_cut_short(tmp_path, size):
    found = load(tmp_path, tar_of({"a": ELM, "b": host("oak").encode()})[:size])
    assert (list(found.exec_hosts), codes(found)) == (["elm"], ["SGE503"])


@pytest.mark.parametrize(
    ("module", "limit", "data"),
    [
        (documents, "MAX_FILE_BYTES", gzip.compress(b"a" * 50_000)),
        (documents, "MAX_EXPANDED_BYTES", zip_of({"a": b"a" * 80, "b": b"b" * 80})),
        (documents, "MAX_LINES", gzip.compress(b"\n" * 200)),
        (documents, "MAX_FILES", zip_of({str(number): b"" for number in range(101)})),
        (archives, "MAX_TAR_BYTES", tar_of({"a": ELM})),
        (archives, "MAX_TAR_MEMBERS", tar_of({f"{number}/": b"" for number in range(101)})),
        (archives, "MAX_TAR_HEADER_BYTES", tar_of({"a" * 200: ELM})),
        (xml, "MAX_XML_TAGS", b"<qhost>" + b"<a/>" * 100 + b"</qhost>"),
        (groups, "MAX_INSTANCES", queue("q", " ".join(f"h{n}" for n in range(101))).encode()),
        (groups, "MAX_GROUP_STEPS", (group("@g", "h " * 101) + queue("q", "@g")).encode()),
        (formats, "MAX_PARTS", b"#\n" * 101),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(tmp_path, monkeypatch, module, limit, data):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(DumpError, match=r"SGE501.*(more|larger) than"):
        load(tmp_path, data)


def test_archives_nested_too_deeply(tmp_path):
    data = ELM
    for _ in range(documents.MAX_ARCHIVE_DEPTH + 1):
        data = gzip.compress(data)
    with pytest.raises(DumpError, match="nested"):
        load(tmp_path, data)


def test_a_path_that_does_not_exist(tmp_path):
    with pytest.raises(DumpError, match="nosuch: No such file"):
        readers.load(tmp_path / "nosuch")


@pytest.mark.parametrize("data", [b"", b"hello\n", b"Dear all,\nthe queue is full.\n", bytes(range(256)) * 4])
def test_nothing_recognised_is_an_error(tmp_path, data):
    with pytest.raises(DumpError, match="found no output of qconf"):
        load(tmp_path, data)


def test_files_that_are_skipped_are_named(tmp_path):
    files = {"a": ELM, "empty": b"", "notes": b"Dear all,\n", "photo": b"\x89PNG\0\0\0\0", "word": b"hello\n"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "loop").symlink_to(tmp_path)
    remarks = "\n".join(map(str, readers.load(tmp_path).diagnostics))
    assert set(re.findall(rf"{re.escape(str(tmp_path))}/(\w+)", remarks)) == files.keys() - {"a"}


def test_lines_that_are_skipped_are_placed():
    (diagnostic,) = read(host("elm"), "\nerror: commlib error\nERROR: again\n").diagnostics
    assert str(diagnostic).startswith("dump.txt:10:1: warning SGE502: skipped 2 lines from here")


@pytest.mark.parametrize(
    ("name", "before", "fact"),
    [
        ("qconf-sc.txt", "h_vmem", Fact.COMPLEXES),
        ("qconf-sq/all.q.txt", "s_rt", Fact.QUEUES),
        ("qconf-sq/all.q.txt", "G]\n", Fact.QUEUES),
        ("qconf-se/sun2.txt", "load_avg", Fact.HOSTS),
        ("qconf-shgrp/@ib.txt", "node11", Fact.HOST_GROUPS),
        ("qconf-srqs.txt", "}\n{", Fact.QUOTAS),
        ("qstat-f.txt", "18.hpc", Fact.STATES),
        ("qstat-F.txt", "hc:io_tokens", Fact.STATES),
        ("qstat-F.xml", "node19", Fact.STATES),
        ("qhost.txt", "25.6G", Fact.HOSTS),
    ],
)
def test_a_file_cut_short_is_reported_at_its_end(name, before, fact):
    text = recorded(name).partition(before)[0]
    found = read(text)
    assert [(each.code, each.span.line) for each in found.diagnostics] == [("SGE503", len(text.splitlines()))]
    assert fact in found.missing


def test_a_snapshot_cut_short():
    assert codes(read(EXAMPLE.partition("$ qquota")[0])) == ["SGE503"]


def test_values_that_make_no_sense_are_left_out():
    found = read(host("elm", "h_vmem=4GB,slots=2"), "\nx x NUMBER <= YES NO 0 0\n")
    assert (found.exec_hosts["elm"].values, codes(found)) == ({"slots": "2"}, ["SGE504", "SGE504"])


def test_a_queue_on_the_global_host_is_left_out():
    found = read(queue("q", "global elm"))
    assert (list(map(str, found.instances)), codes(found)) == (["q@elm"], ["SGE504"])


def test_groups_that_contain_each_other():
    found = read(group("@a", "@b x"), group("@b", "@a y"), queue("q", "@a"))
    assert (found.host_groups["@b"], len(found.instances), codes(found)) == (("y", "x"), 2, ["SGE505"])


def test_groups_nested_deeper_than_the_stack():
    found = read(*(group(f"@g{n}", f"@g{n + 1}") for n in range(1010)), group("@g1010", "elm"))
    assert found.host_groups["@g0"] == ("elm",)


def test_xml_entities_are_refused_and_a_plain_doctype_is_not():
    body = "<qhost><host name='{}'/></qhost>\n"
    assert list(read("<!DOCTYPE qhost>\n", body.format("elm")).exec_hosts) == ["elm"]
    with pytest.raises(DumpError, match="declares entities"):
        read('<!DOCTYPE q [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>\n', body.format("&b;"))


@pytest.mark.parametrize("text", ['{"a":' * 100_000, "<job_info>" + "<a>" * 100_000], ids=["JSON", "XML"])
def test_deep_nesting(text):
    with pytest.raises(DumpError):
        read(text)


@settings(max_examples=100)
@given(st.integers(0, len(EXAMPLE)), st.integers(0, 6000), st.text(max_size=5), st.floats(0, 1))
def test_any_piece_of_a_dump_loads_or_raises_our_error(start, size, noise, place):
    piece = EXAMPLE[start : start + size]
    at = int(place * len(piece))
    with suppress(DumpError):
        found = read(piece[:at], noise, piece[at:])
        assert all(each.host is found.exec_hosts[each.host.name] for each in found.instances)
