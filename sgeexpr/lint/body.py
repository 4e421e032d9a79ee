"""Checks of a script's commands against the job that its directives ask for."""

import re
from collections.abc import Iterator

from sgeexpr.codes import lint as codes
from sgeexpr.common.diagnostics import Code, Diagnostic, Fix, Source, Span, note_if
from sgeexpr.common.diagnostics.wording import counted, listing
from sgeexpr.conditions import Demands
from sgeexpr.lint import shell
from sgeexpr.lint.layout import of_script
from sgeexpr.model import Configuration, Type
from sgeexpr.request import Request
from sgeexpr.values import parse_number

_DIRECTIVE_OF = {"PBS": "PBS", "SLURM": "SBATCH", "LSB": "BSUB"}  # by the start of a scheduler's variables
# For each variable of Grid Engine, those of other schedulers, and then the names that people guess for it.
_WRITTEN_INSTEAD = {
    "SGE_O_WORKDIR": "PBS_O_WORKDIR SLURM_SUBMIT_DIR SGE_WORKDIR SGE_0_WORKDIR",
    "JOB_ID": "PBS_JOBID SLURM_JOB_ID SLURM_JOBID LSB_JOBID SGE_JOB_ID SGE_JOBID",
    "JOB_NAME": "PBS_JOBNAME SLURM_JOB_NAME LSB_JOBNAME SGE_JOB_NAME SGE_JOBNAME",
    "SGE_TASK_ID": "PBS_ARRAYID PBS_ARRAY_INDEX SLURM_ARRAY_TASK_ID LSB_JOBINDEX SGE_TASKID",
    "NSLOTS": "PBS_NP PBS_NUM_PPN SLURM_NTASKS SLURM_CPUS_PER_TASK LSB_DJOB_NUMPROC SGE_NSLOTS NSLOT",
    "PE_HOSTFILE": "PBS_NODEFILE SLURM_JOB_NODELIST LSB_HOSTS",
}
_MEANT_VARIABLE = {name: meant for meant, names in _WRITTEN_INSTEAD.items() for name in names.split()}

_THREAD_OPTION = r"(?i:--?(?:n|num[-_]?|max[-_]?)?(?:threads?|cores|cpus)|--runThreadN|--CPU)"
# A one-letter option means threads only to some programs.
_SHORT_THREAD_OPTIONS = {
    "-t": "bwa|bwa-mem2|minimap2|fastqc|kallisto",
    "-p": "bowtie2?|hisat2|tophat2?|stringtie|cufflinks|salmon|pigz",
    "-@": "samtools",
    "-j": "make|parallel",
}
_BEFORE_SHORT_OPTION = "|".join(
    rf"\b(?:{programs}) (?:[^|;&\n]|\\\n){{0,400}}?(?<!\S)(?={option})"
    for option, programs in _SHORT_THREAD_OPTIONS.items()
)
_THREADS = re.compile(
    rf"(?P<program>{_BEFORE_SHORT_OPTION})?(?P<option>(?(program)-. *|"
    rf"(?:(?<!\S){_THREAD_OPTION}[ =]+|\bOMP_NUM_THREADS[= ]|\bmpi(?:run|exec) +-np? +))"
    r"""(?P<quote>["']?)(?P<count>\d{1,6})(?P=quote))(?![^\s;)])"""
)
_RUNS_ELSEWHERE = re.compile(r"\b(?:qsub|qrsh|ssh)\s|(?s:snakemake\s.*--(?:cluster|profile|executor|drmaa))")
_FEWEST_THREADS = 4  # fewer than this mostly wait for input
# Resources by which some sites give a job cores, or whole hosts, with no parallel environment.
_GIVES_CORES = re.compile(r"(?i)excl|node|cpu|core|proc|slot|thread|ppn|\bnp\b|\brt_|gpu|[vap]100|ht\b")


def _uses(source: Source, pattern: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern in a shell script's commands, and not in its comments or quoted text."""
    found = re.finditer(pattern, source.text) if shell.is_shell(source) else ()
    return (each for each in found if shell.parsed(source).is_code(each.start()))


def _may_be_given(source: Source, option: str) -> bool:
    """Whether the script, or a comment in it, shows a qsub line with this option."""
    return bool(re.search(rf"\bqsub\b.* {option} ", source.text))


def _expansions(source: Source, name: str) -> list[Span]:
    """Where a script's commands use a variable with no default value, as `$NAME` or in `((NAME + 1))`."""
    if name not in source.text or not re.search(rf"(?m)^[^#\n]*\b{name}\b", source.text):
        return []  # most scripts then need no parser
    pattern = rf"(?:\$\{{?|\(\([^()\n$]{{0,80}}?\b)({name})\b(?!:?[-=+?].*\}})"
    return [Span(source, *found.span(1)) for found in _uses(source, pattern)]


def _is_only_printed(span: Span) -> bool:
    return bool(re.fullmatch(r"\s*(echo|printf)\s[^|>]*", span.line_text))


def _unset_variable(code: Code, message: str, uses: list[Span], meant: str) -> Diagnostic:
    """One finding for all the uses of a variable. It is a note if the script only prints the variable."""
    span = min(uses, key=_is_only_printed)
    return note_if(_is_only_printed(span), code(message, span, Fix(f"write ${meant}", span, meant)))


@of_script
def foreign_variables(_: Request, source: Source) -> Iterator[Diagnostic]:
    for name, meant in _MEANT_VARIABLE.items():
        uses = _expansions(source, name)
        if uses and not shell.assigns(source, name) and not _is_for_other_scheduler_too(source, name):
            yield _unset_variable(codes.FOREIGN_VARIABLE, f"Grid Engine does not set ${name}", uses, meant)


def _is_for_other_scheduler_too(source: Source, name: str) -> bool:
    """Whether a script has directives for this variable's scheduler, tests for it, or uses ours too."""
    prefix = name.partition("_")[0]
    if prefix not in _DIRECTIVE_OF:
        return False
    directive, test = (
        rf"(?m)^#{_DIRECTIVE_OF[prefix]}[ \t]+-",
        rf'(?:-[nz]|\[) +"?\$\{{?{prefix}_\w+\}}?"? +[]!=&]',
    )
    return bool(re.search(rf"{directive}|{test}|\b{_MEANT_VARIABLE[name]}\b", source.text))


@of_script
def task_id_in_command(_: Request, source: Source) -> Iterator[Diagnostic]:
    if not shell.assigns(source, "TASK_ID") and (uses := _expansions(source, "TASK_ID")):
        message = "$TASK_ID is for the paths of -o and -e, and is not set in a job"
        yield _unset_variable(codes.TASK_ID_IN_COMMAND, message, uses, "SGE_TASK_ID")


@of_script
def task_without_array(request: Request, source: Source) -> Iterator[Diagnostic]:
    if request.last("-t") or _may_be_given(source, "-t") or "undefined" in source.text:
        return
    span = next((span for span in _expansions(source, "SGE_TASK_ID") if not _is_only_printed(span)), None)
    if span and not shell.assigns(source, "SGE_TASK_ID"):
        advice = "add -t FIRST-LAST, here or on qsub's command line"
        yield codes.TASK_ID_WITHOUT_ARRAY('without -t, $SGE_TASK_ID is the word "undefined"', span, advice)


def _most_slots(request: Request) -> int:
    return request.pe.ranges[-1][1] if request.pe else 1


def _runs_in_the_job(option: Span) -> bool:
    """Whether an option is in a command that the script runs, and does not hand to another job or host."""
    script = shell.parsed(option.source)
    command = script.command_at(option.start)
    is_code = script.is_code(option.start) and not script.quoted_at(option.start)
    return is_code and not (command and _RUNS_ELSEWHERE.search(command.text))


@of_script
def threads(request: Request, source: Source) -> Iterator[Diagnostic]:
    names = " ".join(resource.name.text for resource in request.resources)
    if not request.written or _GIVES_CORES.search(names) or _may_be_given(source, "-pe"):
        return
    slots = _most_slots(request)
    for found in _THREADS.finditer(source.text) if shell.is_shell(source) else ():
        span, count = Span(source, *found.span("option")), int(found["count"])
        if count < max(2 * slots + 1, _FEWEST_THREADS):
            continue
        if _runs_in_the_job(span):
            message = (
                f"this starts {count} threads or processes, but the job asks for {counted(slots, 'slot')}"
            )
            advice = (
                f"ask for -pe {request.pe.name if request.pe else 'NAME'} {count}, and write $NSLOTS here"
            )
            yield codes.THREADS_ABOVE_SLOTS(message, span, advice)
            return


def java_heap(demands: Demands, _: Configuration | None) -> Iterator[Diagnostic]:
    request, source = demands.request, demands.request.source
    limit = next((each for each in demands.hard if each.complex.name == "h_vmem"), None)
    if not (source and limit and isinstance(limit.value, float)) or _may_be_given(source, "-(?:pe|l)"):
        return
    slots = _most_slots(request)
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
        yield note_if(len(with_csh) < len(queues), finding)


CHECKS = (foreign_variables, task_id_in_command, task_without_array, threads, java_heap, read_by_csh)
