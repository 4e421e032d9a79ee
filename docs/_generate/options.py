"""The reference page of submit options, from the table."""

from sgeexpr.request.table import COMMANDS, ENTRIES, OptionSpec

INTRODUCTION = """\
# Submit options

The options that are understood, and the commands that take each in Son of Grid Engine 8.1.9.
[Requests](requests.md) says how they are read and ranked.

`qrsh*` means only with a command to run. In qalter and qresub, `-h` takes the kinds of hold.
"""


def markdown() -> str:
    standard = ["| Option | Arguments | Commands | If repeated |", "|---|---|---|---|"]
    later = ["| Option | Arguments | Known from |", "|---|---|---|"]
    for name in sorted(ENTRIES, key=str.lower):
        entry = ENTRIES[name]
        start = f"| `{name}` | {', '.join(entry.syntax.arguments)} |"
        if entry.fork:
            later.append(f"{start} {entry.fork} |")
        else:
            repeat = "adds up" if entry.adds_up else "last wins" if entry.syntax.arguments else ""
            standard.append(f"{start} {_commands(entry)} | {repeat} |")
    return "\n".join([INTRODUCTION, *standard, "", "## Options of later Grid Engines", "", *later, ""])


def _commands(entry: OptionSpec) -> str:
    qrsh = "qrsh" if "qrlogin" in entry.commands else "qrsh\\*"
    return ", ".join(qrsh if name == "qrsh" else name for name in COMMANDS if name in entry.commands)
