"""Asking the real, read-only commands. The result is a transcript, which is also a snapshot's format."""

import os
import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sgeexpr.codes.dumps import COMMAND_FAILED
from sgeexpr.common.runner import DEFAULT_TIMEOUT, Runner, run
from sgeexpr.errors import DumpError
from sgeexpr.readers.documents import Document, decode
from sgeexpr.readers.formats.cell import SNAPSHOT_END, SNAPSHOT_FORMAT, SNAPSHOT_START

OBJECTS_PER_CALL = 500

# qconf's option that lists each kind, and the one that shows an object of it.
_OBJECTS = {
    "-sel": "-se",
    "-shgrpl": "-shgrp",
    "-sql": "-sq",
    "-spl": "-sp",
    "-sul": "-su",
    "-sprjl": "-sprj",
    "-suserl": "-suser",
    "-scall": "-scal",
    "-sckptl": "-sckpt",
}
_ENVIRONMENT = {"LC_ALL": "C", "SGE_SINGLE_LINE": "1", "SGE_LONG_QNAMES": "-1"}
_ALL_JOBS = ("-u", "*", "-s", "a")  # whatever an sge_qstat file says
_DEBIAN_ROOT = "/var/lib/gridengine"  # its commands run without SGE_ROOT
_THERE_IS_NONE = re.compile(r"no [a-z ]+ (?:defined|found)\s*", re.IGNORECASE)
_OBJECT_IS_GONE = re.compile(r"can't resolve hostname|does not exist|is not (?:known|an? )|^No cluster queue")
_CONSUMABLE = re.compile(r"^([^\s#]\S*)(?: +\S+){4} +(?:YES|JOB|HOST)\s", re.MULTILINE)

Progress = Callable[[str], None]


def transcript(
    timeout: float = DEFAULT_TIMEOUT, progress: Progress | None = None, runner: Runner = run
) -> str:
    """Each command behind a prompt, then what it printed. Raises DumpError if one fails."""
    shell = _Shell(timeout, progress or (lambda _: None), runner)
    consumables = ",".join(_CONSUMABLE.findall(shell.save("qconf", "-sc")))
    shell.save("qconf", "-sconf", "global")
    shell.save("qconf", "-ssconf")
    shell.save("qconf", "-se", "global")
    names = {show: shell.save("qconf", listing).split() for listing, show in _OBJECTS.items()}
    for show, all_names in names.items():
        for start in range(0, len(all_names), OBJECTS_PER_CALL):
            batch = all_names[start : start + OBJECTS_PER_CALL]
            shell.progress(f"qconf {show}: {start + len(batch)} of {len(all_names)}")
            shell.save_objects(show, batch)
    has_quotas = shell.save("qconf", "-srqs")
    if names["-sq"]:
        shell.save("qselect")
        shell.save("qstat", "-f", "-F", consumables or "slots", *_ALL_JOBS)
    shell.save("qhost", "-F", consumables or "slots")
    # Not `qstat -j`, which would put every job's environment, and so its secrets, into the dump.
    shell.save("qstat", "-r", "-ext", "-xml", *_ALL_JOBS)
    if has_quotas:
        shell.save("qquota", "-xml", "-u", "*")
    label = f"{SNAPSHOT_START} {SNAPSHOT_FORMAT}\nsnapshot_taken {datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}\n"
    return "\n".join([label, *shell.parts, *_cell_files(), _identities(names["-suser"]), f"{SNAPSHOT_END}\n"])


class _Shell:
    def __init__(self, timeout: float, progress: Progress, runner: Runner) -> None:
        self.runner = runner
        self.timeout = timeout
        self.progress = progress
        self.parts: list[str] = []

    def save(self, *argv: str) -> str:
        """What the command printed; nothing if it says that there is no such object."""
        command = shlex.join(argv)
        self.progress(_shortened(argv))
        status, output, complaint = self._run(argv)
        if _THERE_IS_NONE.fullmatch(answer := output + complaint):
            self.parts.append(f"$ {command}\n{answer}")
            return ""
        if status and (complaint or output or argv[0] != "qselect"):  # which exits 1 if it lists nothing
            raise _failure(argv, f"failed: {(complaint or output).strip()[:300] or f'exit status {status}'}")
        self.parts.append(f"$ {command}\n{output}")
        return output

    def save_objects(self, option: str, names: Sequence[str]) -> None:
        """qconf takes many options in one call, but stops at the first object that it cannot show."""
        argv = ["qconf", *(word for name in names for word in (option, name))]
        status, output, complaint = self._run(argv)
        if not status:
            self.parts.append(f"$ {_shortened(argv)}\n{output}")
        elif not _OBJECT_IS_GONE.search(complaint):
            raise _failure(argv, f"failed: {complaint.strip()[:300] or f'exit status {status}'}")
        elif len(names) == 1:
            self.parts.append(f"$ {_shortened(argv)}\nsnapshot_failure {' '.join(complaint.split())}\n")
        else:
            self.save_objects(option, names[: len(names) // 2])
            self.save_objects(option, names[len(names) // 2 :])

    def _run(self, argv: Sequence[str]) -> tuple[int, str, str]:
        try:
            status, output, errors = self.runner(argv, environment=_ENVIRONMENT, timeout=self.timeout)
        except TimeoutError:
            raise _failure(
                argv, f"timed out after {self.timeout:g} s", "allow longer with --timeout"
            ) from None
        except OSError as error:
            advice = "run this on a login node, after sourcing the cell's settings.sh"
            raise _failure(argv[:1], f"cannot be run: {error.strerror}", advice) from None
        return status, Document.of("", output).text, Document.of("", errors).text


def _shortened(argv: Sequence[str]) -> str:
    command = shlex.join(argv[:8])
    return command if len(command) < 60 and len(argv) <= 8 else f"{shlex.join(argv[:3])[:60]} ..."


def _failure(argv: Sequence[str], what: str, advice: str | None = None) -> DumpError:
    return DumpError(COMMAND_FAILED(f"`{_shortened(argv)}` {what}", fix=advice))


def _cell_files() -> list[str]:
    """What no command prints. A file that is absent or closed to us is left out, and so counts as missing."""
    common = Path(os.environ.get("SGE_ROOT", _DEBIAN_ROOT), os.environ.get("SGE_CELL", "default"), "common")
    wanted = {
        "bootstrap": (common / "bootstrap", r"(?:ignore_fqdn|default_domain)\s"),
        "host_aliases": (common / "host_aliases", r"\w"),
        "/etc/hosts": (Path("/etc/hosts"), r"\s*[\w:]"),
    }
    parts = []
    for name, (path, start) in wanted.items():
        with suppress(OSError):
            lines = decode(path.read_bytes()).splitlines(keepends=True)
            parts.append(f"$ cat {name}\n" + "".join(line for line in lines if re.match(start, line)))
    return parts


def _identities(users: Sequence[str]) -> str:
    """Each user's primary group, as `id` prints it: access lists name Unix groups."""
    lines = []
    with suppress(ImportError):
        import grp
        import pwd

        with suppress(KeyError):
            users = [*users, pwd.getpwuid(os.getuid()).pw_name]
        for user in dict.fromkeys(users):
            with suppress(KeyError):
                entry = pwd.getpwnam(user)
                group = grp.getgrgid(entry.pw_gid).gr_name
                lines.append(f"uid={entry.pw_uid}({user}) gid={entry.pw_gid}({group})\n")
    return "".join(["$ id USER\n", *lines])
