"""What the author of an unknown option, or of a word that belongs to none, probably meant."""

import re
from collections.abc import Collection, Sequence

from sgeexpr.codes.options import (
    COMMENT_READ_AS_DIRECTIVE,
    LOOK_ALIKE,
    STRAY_WORD,
    UNKNOWN_OPTION,
)
from sgeexpr.common.diagnostics import Diagnostic, Fix, Span, Word, did_you_mean

# Each also as it is decoded from a file in Windows-1252.
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d\udc96\udc97"
_BLANKS = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000\udca0]+")
_LOOK_ALIKE_LETTERS = {"-I": "-l", "-1": "-l", "-L": "-l"}
_FOREIGN = {
    "--account": "-A NAME or -P PROJECT",
    "--array": "-t FIRST-LAST",
    "--chdir": "-wd PATH",
    "--cpus-per-task": "-pe NAME SLOTS",
    "--dependency": "-hold_jid JOBS",
    "--error": "-e PATH",
    "--exclude": "-l h=!(HOST|HOST)",
    "--export": "-V or -v NAME=VALUE",
    "--gres": "-l with the site's name for the resource",
    "--job-name": "-N NAME",
    "--mail-type": "-m with letters of b, e, a and s",
    "--mail-user": "-M ADDRESS",
    "--mem": "-l with the site's memory resource, which is mostly per slot",
    "--mem-per-cpu": "-l with the site's memory resource",
    "--nodelist": "-l h=HOST|HOST",
    "--nodes": "-pe NAME SLOTS",
    "--ntasks": "-pe NAME SLOTS",
    "--output": "-o PATH",
    "--partition": "-q QUEUE",
    "--time": "-l h_rt=HOURS:MINUTES:SECONDS",
    "-J": "-N for a name, or -t for an array",
    "-W": "-hold_jid for dependencies",
    "-d": "-wd PATH",
    "-n": "-pe NAME SLOTS",
}
_LONGEST_GUESSED = 40


def looks_like_option(text: str) -> bool:
    return text not in ("", "-", "--") and (text[0] in "-" + _DASHES or bool(_BLANKS.match(text)))


def unknown_option(word: Word, names: Collection[str]) -> tuple[Diagnostic, bool]:
    """The error, and whether the following words seem to be the option's arguments."""
    text = word.text
    plain = _BLANKS.sub(" ", "-" + text.lstrip(_DASHES) if text[0] in _DASHES else text)
    if plain != text:
        what = "typographic dash" if text[0] in _DASHES else "blank that is not a plain one"
        known = plain.strip().partition(" ")[0] in names and word.offsets is None
        fix = Fix(f'write "{plain}" in ASCII', word.span, plain, safe=known)
        return LOOK_ALIKE(f'"{text}" holds a {what}', word.span, fix), True
    message = f'unknown option "{text}"'
    if "-pe" in names and (ours := _FOREIGN.get(text.partition("=")[0])):
        advice = f"that is Slurm's or PBS's; Grid Engine has {ours}"
        return UNKNOWN_OPTION(message, word.span, advice), "=" not in text
    glued = _glued(word, names)
    return UNKNOWN_OPTION(message, word.span, glued or _respelt(word, names)), not glued


def _glued(word: Word, names: Collection[str]) -> Fix | None:
    """The blank that `-lh_rt=60` and `-N=name` lack."""
    text = word.text
    name, equals, value = text.partition("=")
    if equals and name in names:
        return Fix(f'write "{name} {value}"', word.span, f"{name} {value}")
    if equals and text[:2] in names:
        start = word.slice(0, 2).span
        return Fix(f'put a blank after "{text[:2]}"', start, f"{text[:2]} ", safe=text[:2] == "-l")
    return None


def _respelt(word: Word, names: Collection[str]) -> Fix | None:
    text = word.text
    for name in (_LOOK_ALIKE_LETTERS.get(text), text[1:], text.swapcase()):
        if name is not None and name in names:
            return Fix(f'did you mean "{name}"?', word.span, name)
    return did_you_mean(word, names) if len(text) <= _LONGEST_GUESSED else None


def commented_out(words: Sequence[Word], prefix: Span) -> Diagnostic | None:
    """The error for a line such as `#$TOOL --fast`, which was meant as a comment."""
    first = words[0]
    if prefix.text != "#$" or first.span.start != prefix.end or not re.match(r"[\w{($@*?!]", first.text):
        return None
    return COMMENT_READ_AS_DIRECTIVE(
        'qsub reads this comment as options, since it starts with "#$"',
        prefix.to(first.span),
        Fix('put a blank after "#"', prefix, "# $", safe=first.text[0] != "$"),
    )


def stray_word(word: Word, before: Word | None, after: Word | None, names: Collection[str]) -> Diagnostic:
    message = f'"{word}" belongs to no option'
    if before and (before.text.endswith((",", "=")) or word.text.startswith((",", "="))):
        last = after if after and word.text in (",", "=") else word
        gap = Span(word.span.source, before.span.end, last.span.start)
        # After a list's last comma may come anything, such as a remark.
        nearby = word.text + (after.text[:1] if after else "")
        sure = last is not word or before.text.endswith("=") or bool(re.search(r"[=@]|\.q\b", nearby))
        fix = Fix("take out the blank", gap, "".join(gap.text.split()), safe=sure)
        return STRAY_WORD(f"{message}: a blank ends the list", word.span, fix)
    if word.text == "\\":
        return STRAY_WORD(message, word.span, "there are no continuation lines: give each line its options")
    if word.text.startswith("\ufeff"):
        return STRAY_WORD(message, word.span, "save the file without a byte order mark")
    if f"-{word}" in names:
        return STRAY_WORD(message, word.span, Fix(f'did you mean "-{word}"?', word.span, f"-{word}"))
    if before and is_unit(word, before):
        gap = Span(word.span.source, before.span.end, word.span.start)
        return STRAY_WORD(message, word.span, Fix("take out the blank before the unit", gap, ""))
    return STRAY_WORD(message, word.span, 'start a remark with "#"; an argument may hold no bare blank')


def is_unit(word: Word, before: Word) -> bool:
    """Whether the two words are a size with a blank in it: `h_vmem=4 G`."""
    return bool(re.fullmatch(r"(?i)[kmgt]i?b?", word.text) and re.search(r"=[0-9.]+\Z", before.text))
