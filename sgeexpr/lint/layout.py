"""The script as a file: where its directives stand, and how it was saved."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import islice

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Source, Span
from sgeexpr.conditions import Demands
from sgeexpr.model import Configuration
from sgeexpr.request import Request
from sgeexpr.request.table import ENTRIES

MAX_IGNORED_LINES = 100  # reported for one script

_NEAR_DIRECTIVE = re.compile(r"^([ \t]+#\$|#[ \t]+\$|\$#|#)[ \t]*(-\w+)(?!\S)", re.MULTILINE)
_SCHEDULERS = {"SBATCH": "Slurm", "PBS": "PBS", "BSUB": "LSF"}
_FOREIGN_DIRECTIVE = re.compile(rf"^#({'|'.join(_SCHEDULERS)})[ \t]+-", re.MULTILINE)
_FOREIGN_VARIABLE = re.compile(r"\$\{?((PBS|SLURM|LSB)_[A-Z_]++)(?!:?[-=+?])")
_DIRECTIVE_OF = {"PBS": "PBS", "SLURM": "SBATCH", "LSB": "BSUB"}
_OUR_VARIABLES = {
    "SGE_O_WORKDIR": ("PBS_O_WORKDIR", "SLURM_SUBMIT_DIR"),
    "JOB_ID": ("PBS_JOBID", "SLURM_JOB_ID", "SLURM_JOBID", "LSB_JOBID"),
    "JOB_NAME": ("PBS_JOBNAME", "SLURM_JOB_NAME", "LSB_JOBNAME"),
    "SGE_TASK_ID": ("PBS_ARRAYID", "PBS_ARRAY_INDEX", "SLURM_ARRAY_TASK_ID", "LSB_JOBINDEX"),
    "NSLOTS": ("PBS_NP", "PBS_NUM_PPN", "SLURM_NTASKS", "SLURM_CPUS_PER_TASK", "LSB_DJOB_NUMPROC"),
    "PE_HOSTFILE": ("PBS_NODEFILE", "SLURM_JOB_NODELIST", "LSB_HOSTS"),
}
_OUR_VARIABLE = {theirs: ours for ours, all_theirs in _OUR_VARIABLES.items() for theirs in all_theirs}
_COMMAND = re.compile(r"^[ \t]*+[^#\s\ufeff]", re.MULTILINE)
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-?[ \t]*['"\\]?([A-Za-z_]\w*)""")

Check = Callable[[Demands, Configuration | None], Iterator[Diagnostic]]


def _of_script(check: Callable[[Request, Source], Iterator[Diagnostic]]) -> Check:
    @wraps(check)
    def if_read(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
        source = demands.request.source
        return check(demands.request, source) if source and "\0" not in source.text else iter(())

    return if_read


def _here_documents(text: str) -> Callable[[int], bool]:
    """A test of whether an offset lies in one. A `<<` that is never closed is something else."""
    edges: list[int] = []
    if "<<" in text:
        offset, start, closer = 0, 0, None
        lines = text.split("\n")
        last_seen = {line.strip(): number for number, line in enumerate(lines)}
        for number, line in enumerate(lines):
            if closer is None:
                opener = not line.lstrip().startswith("#") and _HERE_DOCUMENT.search(line)
                if opener and last_seen.get(opener[1], 0) > number:
                    start, closer = offset + len(line), opener[1]
            elif line.strip() == closer:
                edges += [start, offset]
                closer = None
            offset += len(line) + 1
    return lambda offset: bisect_right(edges, offset) % 2 == 1


@_of_script
def ignored_lines(request: Request, source: Source) -> Iterator[Diagnostic]:
    if request.prefix != "#$":
        return
    text = source.text
    near = [found for found in _NEAR_DIRECTIVE.finditer(text) if found[2] in ENTRIES and _is_meant(found)]
    in_here_document = _here_documents(text if near else "")
    some_are_read = re.search(r"^\ufeff?#\$", text, re.MULTILINE)
    code = codes.IGNORED_LINE if some_are_read else codes.NO_DIRECTIVE_IS_READ
    for found in islice((found for found in near if not in_here_document(found.start())), MAX_IGNORED_LINES):
        start = Span(source, *found.span(1))
        why = "it is indented" if found[1][0] in " \t" else 'it does not start with "#$"'
        fix = Fix('start it with "#$", or with "##$" if it is switched off', start, "#$")
        yield code(f"qsub ignores this line: {why}", Span(source, *found.span()), fix)
    if not some_are_read and (foreign := _FOREIGN_DIRECTIVE.search(text)):
        message = f"the script has directives for {_SCHEDULERS[foreign[1]]}, and none for Grid Engine"
        yield code(message, Span(source, foreign.start(), foreign.end(1)), 'add lines that start with "#$"')


def _is_meant(found: re.Match[str]) -> bool:
    """`#-l h_rt=60` has lost its `$`, but `# -o  where to write` is a comment."""
    return found[1] != "#" or found.end(1) == found.start(2)


@_of_script
def late_directives(request: Request, source: Source) -> Iterator[Diagnostic]:
    command = _COMMAND.search(source.text) if request.prefix.startswith("#") else None
    if command is None:
        return
    spans = (option.span for option in request.written if option.span.source is source)
    late = {span.line: span for span in reversed([*spans]) if span.start > command.start()}
    in_here_document = _here_documents(source.text if late else "")
    after_command = []
    for span in reversed(late.values()):
        if in_here_document(span.start):
            message = "this directive stands in a here-document, but qsub applies it to this job as well"
            yield codes.DIRECTIVE_IN_HERE_DOCUMENT(message, span, "write the line with echo, or from a file")
        else:
            after_command.append(span)
    if after_command:
        message = "qsub reads directives after commands too: this one, and any below, hold for the whole job"
        yield codes.DIRECTIVE_AFTER_COMMAND(message, after_command[0], "move them to the top")


@_of_script
def byte_order_mark(_: Request, source: Source) -> Iterator[Diagnostic]:
    if source.text.startswith("\ufeff"):
        mark = Span(source, 0, 1)
        fix = Fix("take it out", mark, "", safe=True)
        yield codes.BYTE_ORDER_MARK("a byte order mark hides the first line", mark, fix)


@_of_script
def carriage_returns(request: Request, source: Source) -> Iterator[Diagnostic]:
    text = source.text
    if "\r" not in text:
        return
    if found := re.search(r"\r(?=#\$)", text):
        message = "lines end in CR alone, so qsub takes them all for one"
    elif found := re.search(r"\r$", text, re.MULTILINE):
        interpreter = f"{text[: text.find(chr(10))]} {request.path('-S')}"
        if re.search("python|perl|ruby", interpreter) and request.path("-S"):
            return  # these read such lines, and -S passes over the first one
        message = "lines end in CR LF: qsub reads the directives, but the shell will trip over the CR"
    else:
        return
    advice = "save the file with Unix line ends, or run dos2unix on it"
    yield codes.CARRIAGE_RETURN(message, Span(source, *found.span()), advice)


@_of_script
def foreign_variables(_: Request, source: Source) -> Iterator[Diagnostic]:
    text = source.text
    uses = {found[1]: found for found in _FOREIGN_VARIABLE.finditer(text) if found[1] in _OUR_VARIABLE}
    served = {found[1] for found in _FOREIGN_DIRECTIVE.finditer(text)} if uses else ()
    for name, found in uses.items():
        ours, span = _OUR_VARIABLE[name], Span(source, *found.span(1))
        provided = _DIRECTIVE_OF[found[2]] in served or re.search(rf"\b{ours}\b|\b{name}=", text)
        if not provided and not span.line_text.lstrip().startswith("#"):
            yield codes.FOREIGN_VARIABLE(
                f"Grid Engine does not set ${name}", span, Fix(f"it has ${ours}", span, ours)
            )


CHECKS = (ignored_lines, late_directives, byte_order_mark, carriage_returns, foreign_variables)
