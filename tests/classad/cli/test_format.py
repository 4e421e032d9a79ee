import io

import pytest

from classad.cli import main


@pytest.mark.parametrize("heading", ["", "Start = "])
def test_a_pasted_line_keeps_its_strings(heading, capsys, monkeypatch):
    pasted = heading + 'regexp("\\d+", Name) && \\\n  Memory > 2\n'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pasted.encode())))
    assert main(["format", "-", "--width", "25"]) == 0
    assert capsys.readouterr().out == 'regexp("\\d+", Name)\n&& Memory > 2\n'


def test_what_the_ad_settles_is_folded_in(tmp_path, capsys):
    ad = (
        "Start = (Draining =!= true) && TARGET.RequestMemory <= Memory / 2\nDraining = false\nMemory = 4096\n"
    )
    (tmp_path / "slot.ad").write_text(ad)
    assert main(["format", "START", "--my-file", str(tmp_path / "slot.ad")]) == 0
    assert capsys.readouterr().out == "TARGET.RequestMemory <= 2048\n"


def test_a_bad_expression_is_shown(capsys):
    assert main(["format", "a && (b"]) == 2
    assert 'column 8: expected ")"' in capsys.readouterr().err


def test_a_setting_that_slots_do_not_advertise(tmp_path, capsys):
    (tmp_path / "a.conf").write_text("MEMORY = 64\nPREEMPT = MemoryUsage > 2 * TotalMemory\n")
    assert main(["format", "PREEMPT", "--my-file", str(tmp_path / "a.conf")]) == 0
    assert capsys.readouterr().out == "MemoryUsage > 128\n"
    assert main(["format", "PREMPT", "--my-file", str(tmp_path / "a.conf")]) == 2
    assert "a.conf does not define PREMPT" in capsys.readouterr().err
