"""The jobs that a shell script writes, from here-documents or with echo and printf."""

import re
from collections.abc import Iterator

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Source
from sgeexpr.lint import shell
from sgeexpr.lint.jobs.drivers import qsub_words
from sgeexpr.lint.jobs.excerpts import UNKNOWN, Excerpt, expanded_document, expanded_word
from sgeexpr.lint.jobs.found import FoundJob, Kind, expanded_too_early, found_job
from sgeexpr.lint.jobs.templates import placeholders_in
from sgeexpr.lint.jobs.unknowns import EVERY_OPTION

DIRECTIVE = re.compile(r"(?m)^#\$[ \t]*-")
MEANT_AS_DIRECTIVE = re.compile(r"(?m)^\ufeff?[ \t]*#\$[ \t]*[^\w\s{($@*?!#]")  # even if it is indented


def written_jobs(script: shell.Script, source: Source, in_a_job: bool) -> Iterator[FoundJob]:
    """A job for each text with directives that a script prints or keeps in a variable."""
    if not any(script.quoted_at(found.start()) for found in re.finditer(r"#\\?\$[ \t]*-", source.text)):
        return
    given_to_qsub = EVERY_OPTION & {word.text for each in script.commands for word in qsub_words(each)}
    # The pieces of a text may be written only sometimes, and a variable's value may be only one of them.
    texts = [(pieces, EVERY_OPTION if pieces[1:] else given_to_qsub) for pieces in _written_texts(script)]
    texts += [([expanded_word(value)], EVERY_OPTION) for value in script.values if "#" in value.text]
    for pieces, unknown in texts:
        text = Excerpt.joined(pieces, "\n")
        text = text.edited(placeholders_in(text.text))  # the script may go on to replace them with sed
        is_indented_job = re.match(r"\s*#!", text.text) and MEANT_AS_DIRECTIVE.search(text.text)
        lost = _lost_prefixes(text)
        if DIRECTIVE.search(text.text) or is_indented_job or lost:
            early = [] if in_a_job else list(expanded_too_early(text))
            findings = [*lost[:1], *early]
            yield found_job(Kind.WRITTEN, text.origin(0, 0), script=text, unknown=unknown, findings=findings)


def _written_texts(script: shell.Script) -> list[list[Excerpt]]:
    """The pieces of each text that the script writes: what goes to one file, or what one block prints."""
    texts: list[list[Excerpt]] = []
    unfinished: dict[str | int, list[Excerpt]] = {}
    for command in script.commands:
        if qsub_words(command) or not (piece := _printed(command)):
            continue
        target = command.output.strip("\"'") or command.block
        is_start = piece.text.lstrip().startswith("#!") or (command.output and not command.appends)
        if is_start or target not in unfinished:
            texts.append([])
            unfinished[target] = texts[-1]
        unfinished[target].append(piece)
    return texts


def _printed(command: shell.Command) -> Excerpt | None:
    if command.here_document:
        return expanded_document(command.here_document)
    words = [word for word in command.words[1:] if not re.fullmatch("-[neE]+|--", word.text)]
    if command.name not in ("echo", "printf") or not words:
        return None
    if command.name == "printf":
        return expanded_word(words[0]).sub(r"%[-0-9.]*[sdifb]", UNKNOWN).sub(r"\\n", "\n").sub(r"\\t", "\t")
    text = Excerpt.joined([expanded_word(word) for word in words], " ").sub(r"\\n", "\n").sub(r"\\t", "\t")
    return text.sub(r" \Z", UNKNOWN if command.words[1].text == "-n" else "")


def _lost_prefixes(text: Excerpt) -> list[Diagnostic]:
    """Findings for directives such as `#$-cwd`, whose `$-` the shell expands as it writes them."""
    spans = (text.origin(*found.span(1)) for found in re.finditer(rf"(?m)^#({UNKNOWN})", text.text))
    message = 'the shell expands "$-" while it writes the job, so this line is no directive there'
    return [codes.EXPANDED_TOO_EARLY(message, span, 'write "#$ -"') for span in spans if span.text == "$-"]
