import os
import stat

import pytest

from sgeexpr.common.files import decode, decoded, refuse_to_replace, write_atomically

as_root = pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root changes owners"
)


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "job.sh"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_each_promised_encoding_gives_the_same_text(encoding):
    data = "name é\n".encode(encoding)
    assert decode(data) == "".join(decoded(bytes([byte]) for byte in data)) == "name é\n"


@as_root
def test_a_setuid_script_stays_its_owners(script):
    os.chown(script, 1234, 5678)
    script.chmod(0o4750)
    write_atomically(script, b"new")
    status = script.stat()
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (1234, 5678, 0o4750)
    assert script.read_bytes() == b"new"


@as_root
def test_a_file_whose_owner_cannot_be_kept_is_left(script, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    os.chown(script, 1234, 5678)
    script.chmod(0o4777)
    monkeypatch.setattr(os, "chown", refuse)
    with pytest.raises(OSError, match="owner, group or extended attributes cannot be kept"):
        write_atomically(script, b"new")
    assert (script.read_bytes(), list(script.parent.iterdir())) == (b"old", [script])
    write_atomically(script, b"new", strict=False)
    assert (script.read_bytes(), stat.S_IMODE(script.stat().st_mode)) == (b"new", 0o777)


def test_extended_attributes_are_kept(script):
    try:
        os.setxattr(script, "user.origin", b"lab")
    except (AttributeError, OSError):
        pytest.skip("this file system has no extended attributes")
    write_atomically(script, b"new")
    assert os.getxattr(script, "user.origin") == b"lab"


@pytest.mark.parametrize(
    ("prepare", "reason"),
    [(lambda path: path.chmod(0o444), "read-only"), (lambda path: os.link(path, f"{path}2"), "hard links")],
)
def test_a_file_that_cannot_stay_itself_is_left(script, prepare, reason):
    prepare(script)
    with pytest.raises(OSError, match=reason) as raised:
        write_atomically(script, b"new")
    assert (raised.value.filename, script.read_bytes()) == (str(script), b"old")


def test_a_long_name_and_a_symbolic_link_work(tmp_path):
    long, link = tmp_path / ("n" * 253), tmp_path / "link"
    long.write_bytes(b"old")
    link.symlink_to(long)
    write_atomically(link, b"new")
    assert link.is_symlink() and long.read_bytes() == b"new"


def test_a_failure_leaves_the_old_file(script):
    def content():
        yield b"half"
        raise ValueError

    with pytest.raises(ValueError):
        write_atomically(script, content())
    assert (script.read_bytes(), list(script.parent.iterdir())) == (b"old", [script])


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_under_another_name(script, link):
    link(script, script.with_name("other"))
    refuse_to_replace([script.with_name("new")], [script, "-"])
    with pytest.raises(OSError, match="also an input"):
        refuse_to_replace([script.with_name("other")], ["-", script])
