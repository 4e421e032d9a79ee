"""Undoing what mail programs, web forms and markup do to pasted output.

Indentation, quoting marks, prompts and sentences are not removed here: the readers pass over them.
"""

import re
from typing import NamedTuple

DOTS = r"[(\[<]?(?:\.{3,}+|\u2026|snip)[)\]>]?"  # what people put for the lines that they leave out

_LONGEST = 2**16  # characters; a longer file was saved, not pasted
_MOST_PARAGRAPHS = 10  # of one line each, in a row

_FENCE = r"(?m)```++(?:\{?\w++\}? *+$)?|^ *+(?:'''|\"\"\"|~~~++\w*+|\{noformat\}) *+$|^ *+`(?!`)|` *+$"
_TAG = r"(?i)</?(?:pre|code|tt|details|summary)\b[^<>\n]*+>|<br ?/?>(?= *+\n)"
_DOUBLE_SPACED = r"(?:(?<=\n\n)|\A)(?: *+\S.*\n *+\n){2,}+(?: *+\S.*\n(?= *+\n|\Z))?"
_COLUMNS = r"(?m)^.*\S  ++\S|^ *+[-=#]{20}|^ *+[a-z]++_\w++ \S++$"

_DATE, _CLOCK = r"\d\d/\d\d/\d{4}|\d{4}-\d\d-\d\d", r"\d\d:\d\d:\d\d[.\d]*+"
_REASON = r"(?:queue instance|cannot run|\(-l|has no permission|does not request)\b"
_INSIDE_A_REASON = (
    r"(?:queue|instance|dropped|because|it|is|not|temporarily|cannot|run|at|in|host|PE|offers|only)"
)
_HEADINGS = "submit/start|at|queue|jclass|slots|ja-task-ID|arch|states|MEM...|SWAP..|aoACDS|cdsuE"
_FIGURE = r"(?:-|[\d.]++[KMGT]?)"


class _Break(NamedTuple):
    """One kind of line that is too long for a mail."""

    signs: tuple[str, ...]  # words of which a text with such lines has one
    start: str  # a pattern for what is found before the break
    rest: str  # a pattern for what can only be the rest of the line


_BREAKS = (
    _Break(
        ("job-ID", "queuename", "HOSTNAME", "CQLOAD"),
        r"job-ID ++prior |queuename ++qtype |HOSTNAME ++ARCH |CLUSTER QUEUE ++CQLOAD ",
        rf"(?:(?:{_HEADINGS}) *+)++",
    ),
    _Break(
        ("job-ID", "queuename"),
        r"^[> ]*+\d++ ++\d\.\d++ ++\S++ ++\S",
        rf"(?:(?:{_DATE}) *+)?(?:{_CLOCK} *+)?(?:[\w.-]++@[\w.-]*+ *+)?(?:\d[\d,:-]*+ *+){{0,2}}",
    ),
    _Break(
        ("queuename",),
        r"\S ++[BIPCTN]++ ++[\d/]++ ++\S++ *+\S*+ *+$",
        r"(?:[a-z]\w*+-\S++ *+)?[aAcCdDEosSuP]{0,5}",
    ),
    _Break(("PENDING",), r"- PENDING JOBS ", r"(?:- )?(?:PENDING )?JOBS"),
    _Break(
        ("HOSTNAME", "CQLOAD"), rf"\w ++\S++(?: ++{_FIGURE}){{3,}}+ *+$", rf"(?:{_FIGURE}(?: ++|$)){{1,4}}"
    ),
    _Break(("because",), rf"{_REASON}.*\b{_INSIDE_A_REASON} *+$", rf"(?!{_REASON})[a-z\"\d].*"),
    _Break(("because",), _REASON, rf"(?!{_REASON}){_INSIDE_A_REASON}\b.*"),
)


def restored(text: str) -> str:
    """The text as the commands printed it. What follows a block that was mended keeps its line numbers."""
    if "`" in text or "'''" in text or '"""' in text or "~~~" in text or "{noformat}" in text:
        text = re.sub(_FENCE, "", text)
    if len(text) > _LONGEST or text.startswith("<?xml"):
        return text
    if "<" in text or "&quot;" in text:
        text = _without_html(text)
    if not text.isascii():
        text = text.replace("\u201c", '"').replace("\u201d", '"')
    if text.count("\n\n") > 1:
        text = re.sub(_DOUBLE_SPACED, _single_spaced, text)
    if breaks := [each for each in _BREAKS if _may_have(each, text)]:
        text = _unwrapped(text, breaks)
    return _evenly_indented(text)


def _without_html(text: str) -> str:
    """Remove a web page's tags and decode its entities. If XML tags remain, the entities are left alone."""
    plain = re.sub(_TAG, "", text)
    if "&" not in plain or re.search(r"</\w++>", plain):
        return plain
    from html import unescape

    return re.sub(r"&(?:lt|gt|quot|amp|#\w++);", lambda found: unescape(found[0]), plain)


def _single_spaced(block: re.Match[str]) -> str:
    """Remove the blank line after each line of a table. Short paragraphs are left apart."""
    lines = [line for line in block[0].splitlines(keepends=True) if line.strip()]
    if len(lines) < _MOST_PARAGRAPHS and 2 * len(re.findall(_COLUMNS, block[0])) <= len(lines):
        return block[0]
    return "".join(lines) + "\n" * (block[0].count("\n") - len(lines))


def _may_have(kind: _Break, text: str) -> bool:
    has_sign = any(map(text.__contains__, kind.signs))
    return has_sign and re.search(rf"(?m)\n[> ]*+(?=\S)(?:{kind.rest}) *+$", text) is not None


def _unwrapped(text: str, breaks: list[_Break]) -> str:
    """Join the lines that were broken at a blank."""
    tests = [(re.compile(each.start).search, re.compile(each.rest).fullmatch) for each in breaks]
    lines, joined = [""], 0
    for line in text.split("\n"):
        words = line.lstrip("> ").rstrip()
        if not words:
            lines += [line] * (1 + joined)
            joined = 0
        elif len(lines[-1]) < 300 and any(is_rest(words) and starts(lines[-1]) for starts, is_rest in tests):
            lines[-1] = f"{lines[-1].rstrip()} {words}"
            joined += 1
        else:
            lines.append(line)
    return "\n".join(lines[1:])


def _evenly_indented(text: str) -> str:
    """Indent the first line like the others. A selection with the mouse often misses its indentation."""
    first, _, rest = text.partition("\n")
    if not rest.startswith(" ") or first.startswith(" ") or re.search(r"\n\S", rest):
        return text
    return min(re.findall(r"(?m)^ ++(?=\S)", rest), key=len, default="") + text
