"""Checks of a script's commands against the job that its directives ask for."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Diagnostic, Fix, Severity, Source, Span
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import Demands
from sgeexpr.lint import shell
from sgeexpr.lint.layout import FOREIGN_DIRECTIVE, of_script
from sgeexpr.model import Configuration, Type
from sgeexpr.request import Request
from sgeexpr.values import parse_number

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
_THREAD_OPTION = r"(?i:--?(?:n|num[-_]?|max[-_]?)?(?:threads?|cores|cpus)|--runThreadN|--CPU)"
_THREADS = re.compile(
    rf"(?:(?<!\S){_THREAD_OPTION}[ =]+|\bOMP_NUM_THREADS[= ]|\bmpi(?:run|exec) +-np? +)(\d{{1,6}})(?![^\s;)])"
)
_FEWEST_THREADS = 4  # fewer than this mostly wait for input
# Resources by which some sites give a job cores, or whole hosts, with no parallel environment.
_GIVES_CORES = re.compile(r"(?i)excl|node|cpu|core|proc|slot|thread|ppn|\bnp\b|\brt_|gpu|[vap]100|ht\b")


def _uses(source: Source, pattern: str | re.Pattern[str]) -> Iterator[re.Match[str]]:
    """The matches that are in the commands of a shell script."""
    found = re.finditer(pattern, source.text) if shell.is_shell(source) else ()
    return (each for each in found if shell.parsed(source).is_code(each.start()))


def _may_be_given(source: Source, option: str) -> bool:
    """Whether the script, or a comment in it, shows a qsub line with this option."""
    return bool(re.search(rf"\bqsub\b.* {option} ", source.text))


@of_script
def foreign_variables(_: Request, source: Source) -> Iterator[Diagnostic]:
    uses = {found[1]: found for found in _uses(source, _FOREIGN_VARIABLE) if found[1] in _OUR_VARIABLE}
    served = {found[1] for found in FOREIGN_DIRECTIVE.finditer(source.text)} if uses else ()
    for name, found in uses.items():
        ours, span = _OUR_VARIABLE[name], Span(source, *found.span(1))
        if _DIRECTIVE_OF[found[2]] not in served and not re.search(rf"\b{ours}\b|\b{name}=", source.text):
            fix = Fix(f"it has ${ours}", span, ours)
            yield codes.FOREIGN_VARIABLE(f"Grid Engine does not set ${name}", span, fix)


@of_script
def path_variable(_: Request, source: Source) -> Iterator[Diagnostic]:
    if not re.search(r"(?m)^[^#\n]*\$\{?TASK_ID", source.text) or shell.assigns(source, "TASK_ID"):
        return
    uses = [Span(source, *found.span(1)) for found in _uses(source, _plain_use("TASK_ID"))]
    if uses:
        span = min(uses, key=_is_only_printed)
        message = "$TASK_ID is for the paths of -o and -e, and is not set in a job"
        finding = codes.TASK_ID_IN_COMMAND(message, span, Fix("write $SGE_TASK_ID", span, "SGE_TASK_ID"))
        yield replace(finding, severity=Severity.NOTE) if _is_only_printed(span) else finding


@of_script
def task_without_array(request: Request, source: Source) -> Iterator[Diagnostic]:
    if request.last("-t") or _may_be_given(source, "-t") or "undefined" in source.text:
        return
    uses = (Span(source, *found.span(1)) for found in _uses(source, _plain_use("SGE_TASK_ID")))
    span = next((span for span in uses if not _is_only_printed(span)), None)
    if span and not shell.assigns(source, "SGE_TASK_ID"):
        advice = "add -t FIRST-LAST, here or on qsub's command line"
        yield codes.TASK_ID_WITHOUT_ARRAY('without -t, $SGE_TASK_ID is the word "undefined"', span, advice)


def _plain_use(variable: str) -> str:
    """A pattern for an expansion that has no default value."""
    return rf"\$\{{?({variable})\b(?!:?[-=+?].*\}})"


def _is_only_printed(span: Span) -> bool:
    return bool(re.fullmatch(r"\s*(echo|printf)\s[^|>]*", span.line_text))


@of_script
def threads(request: Request, source: Source) -> Iterator[Diagnostic]:
    slots = request.pe.ranges[-1][1] if request.pe else 1
    names = " ".join(resource.name.text for resource in request.resources)
    if not request.written or _GIVES_CORES.search(names) or _may_be_given(source, "-pe"):
        return
    if not any(int(found[1]) > max(slots, _FEWEST_THREADS - 1) for found in _THREADS.finditer(source.text)):
        return
    for found in _uses(source, _THREADS):
        span, count = Span(source, *found.span()), int(found[1])
        if count >= max(2 * slots + 1, _FEWEST_THREADS) and not shell.parsed(source).quoted_at(span.start):
            pe = request.pe.name if request.pe else "NAME"
            message = (
                f"this starts {count} threads or processes, but the job asks for {counted(slots, 'slot')}"
            )
            yield codes.THREADS_ABOVE_SLOTS(
                message, span, f"ask for -pe {pe} {count}, and write $NSLOTS here"
            )
            return


def java_heap(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request, source = demands.request, demands.request.source
    limit = next((each for each in demands.hard if each.complex.name == "h_vmem"), None)
    if not (source and limit and isinstance(limit.value, float)) or _may_be_given(source, "-(?:pe|l)"):
        return
    slots = request.pe.ranges[-1][1] if request.pe else 1
    for found in _uses(source, r"-Xmx([0-9]{1,9})([mMgG])\b"):
        if parse_number(f"{int(found[1])}{found[2].upper()}", Type.MEMORY) > limit.value * slots > 0:
            message = (
                f"{found[0]} is more than {limit} allows on {counted(slots, 'slot')}, so Java cannot start"
            )
            yield codes.HEAP_ABOVE_LIMIT(message, Span(source, *found.span()), "lower it, or ask for more")
            return


def read_by_csh(demands: Demands, configuration: Configuration | None) -> Iterator[Diagnostic]:
    request, source = demands.request, demands.request.source
    if not (configuration and source) or request.path("-S"):
        return
    program = shell.interpreter(source)
    if program.endswith("csh") if program else not re.search(r"(?m)^[ \t]*(export )?\w+=", source.text):
        return
    tests = [pattern.queue.matcher() for pattern in demands.queues.patterns] if demands.queues else [bool]
    queues = [
        q for q in {each.queue for each in configuration.instances} if any(test(q.name) for test in tests)
    ]
    with_csh = [queue for queue in queues if queue.starts_csh(has_interpreter_line=bool(program))]
    if with_csh:
        names = listing(sorted({queue.name for queue in with_csh}))
        ignored = ', whatever its "#!" line says' if program else ""
        first_line = Span(source, 0, len(source.text.partition("\n")[0]))
        path = (
            f"/bin/{program or 'bash'}"
            if shell.is_shell(source)
            else f"PATH_OF_{(program or 'interpreter').upper()}"
        )
        finding = codes.READ_BY_CSH(
            f"in {names}, csh will read this script{ignored}", first_line, f"add #$ -S {path}"
        )
        yield finding if len(with_csh) == len(queues) else replace(finding, severity=Severity.NOTE)


CHECKS = (foreign_variables, path_variable, task_without_array, threads, java_heap, read_by_csh)
