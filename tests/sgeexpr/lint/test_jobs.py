"""Telling a job from a generator, a template and a driver, and linting the jobs in each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr.common.diagnostics import Source
from sgeexpr.lint.run import lint_source


def found(text, name="run.sh"):
    return [f"{each.code} {each.span.text}" for each in lint_source(Source(name, text + "\n"))]


@pytest.mark.parametrize(
    "text",
    [
        "cat > a.job <<END\n#$ -pe smp $n\n#$ -l h_rt=$time,h_vmem=4GB\nEND",
        "cat > a.job <<'END'\n#$ -l h_vmem=4GB\nEND",
        "cat > a.job <<-END\n\t#\\$ -l h_vmem=4GB\n\tEND",
        "echo '#!/bin/sh' > a.job\necho \"#$ -l h_vmem=4GB\" >> a.job",
        'echo "#!/bin/sh\n#$ -N $name\n#$ -l h_vmem=4GB\n" > a.job',
        "printf '#$ -N %s\\n#$ -l h_vmem=4GB\\n' \"$name\" > a.job",
        'header="#$ -l h_vmem=4GB"',
        "qsub <<END\n#$ -l h_vmem=4GB\nEND",
        "timeout 10 env A=1 qsub -l h_vmem=4GB a.sh",
        "cat > a.job <<'END'\n#$ -pe smp NCORES\n#$ -l h_rt=@TIME@,h_vmem=4GB\nEND",
        "cat <<END | qsub -t 1-5\n#$ -tc 2\n#$ -l h_vmem=4GB\nEND",
        'echo "./fit $i" | qsub -N fit$i -l h_vmem=4GB',
        'id=$(qsub -terse $OPTIONS -l "h_rt=$time,h_vmem=4GB" a.sh)',
        "qsub -cwd \\\n  -pe smp `nproc` \\\n  -l h_vmem=4GB a.sh",
        'command="qsub -l h_vmem=4GB -N"\neval "$command fit a.sh"',
        "#!/bin/csh\nforeach f (*.in)\n  qsub -N $f -l h_vmem=4GB run.csh $f\nend",
        "#$ -cwd\n./fit\nqsub -l h_vmem=4GB next.sh",
        'snakemake --cluster "qsub -pe smp {threads} -l h_rt={resources.time},h_vmem=4GB" --jobs 9',
        "#SBATCH --mem=1G\nqsub -cwd -l h_vmem=4GB next.sh",
    ],
)
def test_the_one_known_mistake_is_found(text):
    assert found(text) == ["SGE202 4GB"]


@pytest.mark.parametrize(
    "text",
    [
        "qsub $OPTIONS -tc 5 -t $range -pe $pe -q $queue -j $join a.sh",
        "qsub -N fit a.sh -l 5 --fast",
        'qsub -o "log.\\$TASK_ID" -t 1-$n a.sh',
        "qsub -g group -l rt_F=1 a.sh",
        "# qsub -l h_vmem=4GB a.sh\necho 'run qsub -x'",
        "which qsub || exit",
        "qsub -q all.q a.sh|awk '{print $3}'",
        "id=$(qsub a.sh | cut -d' ' -f3)\nqsub -hold_jid $id b.sh",
        "id=$(qsub -terse a.sh)\nqsub -hold_jid $id b.sh",
        "id=$(qsub -terse -t 1-9 a.sh)\nqsub -hold_jid ${id%%.*} b.sh",
        "id=$(qsub a.sh)\nid=$(echo $id | cut -d' ' -f3)\nqsub -hold_jid $id b.sh",
        "cat > a.job <<END\n#$ -o log.\\$JOB_ID\n./fit \\$NSLOTS\nEND",
        'command="qsub -pe smp {threads} -o \\$log"',
        "#$ -cwd\nqsub -hold_jid $JOB_ID -o log.$JOB_ID next.sh",
    ],
)
def test_sound_drivers_and_generators_draw_nothing(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("qsub -o log.$JOB_ID a.sh", ["SGE468 $JOB_ID"]),
        ("qsub <<END\n#$ -t 1-9\n./fit $SGE_TASK_ID\nEND", ["SGE468 $SGE_TASK_ID"]),
        ("cat > a.job <<END\n#$-cwd\n#$-V\nEND", ["SGE468 $-"]),
        ("id=$(qsub a.sh)\nqsub -hold_jid $id b.sh", ["SGE469 qsub"]),
        ("id=`qsub -terse -t 1-9 a.sh`\nqsub -hold_jid 7,${id} b.sh", ["SGE469 qsub"]),
        ("qsub -l h=node1|node2 a.sh", ["SGE464 h=node1|node2"]),
        ("qsub -t 0-$last a.sh", ["SGE110 0-$last"]),
        ("qsub -l h_vmem=${size}GB a.sh", ["SGE404 h_vmem=${size}GB"]),
        ("qsub a.sh -pe smp 4", ["SGE466 -pe"]),
        ("qsub --mem 4G -t 1-$n -o $log a.sh", ["SGE101 --mem"]),
        ("qsub --mem 4G -cwd a.sh\nqsub --time 5:00 -cwd b.sh", ["SGE494 qsub --mem 4G -cwd a.sh"]),
        (
            "qsub -W depend=afterok:$id -l walltime=5:00 a.sh",
            ["SGE494 qsub -W depend=afterok:$id -l walltime=5:00 a.sh"],
        ),
        (
            "if [ $kind = PBS ]; then qsub -l ppn=2 -l mem=8gb a.sh; else qsub -cwd -l h_rt=2:00 a.sh; fi",
            ["SGE494 qsub -l ppn=2 -l mem=8gb a.sh", "SGE202 2:00"],
        ),
        ("qsub -cwd -l walltime=1:00:00 a.sh", ["SGE422 walltime=1:00:00"]),
        ("# sgeexpr: ignore[SGE202]\nqsub -cwd \\\n  -l h_vmem=4GB a.sh", []),
    ],
)
def test_mistakes_of_drivers_and_generators(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "placeholder",
    ["{{ cores }}", "{cores}", "#{CORES}", "<%= n %>", "%(n)s", "%%cores%%", "@CORES@", "__cores__", "CORES"],
)
def test_a_template_gets_one_note_and_the_rest_is_linted(placeholder):
    text = f"#$ -pe smp {placeholder}\n#$ -l h_rt=runtime,h_vmem=4GB"
    assert found(text) == [f"SGE493 {placeholder}", "SGE202 4GB"]


def test_a_mistake_that_was_copied_from_line_to_line_is_one_finding():
    (finding,) = lint_source(Source("run.sh", "qsub -l h_rt=24 a.sh\n" * 3))
    assert finding.message == "h_rt=24 is 24 seconds (also on lines 2 and 3)"


def test_directives_in_the_strings_of_another_language():
    text = 'script = f"""#!/bin/bash\n#$ -pe smp {cores}\n#$ -l h_rt=2:00\n"""'
    assert found(text, "submit.py") == ["SGE202 2:00"]


PIECES = [
    "qsub ",
    "cat <<E",
    "\nE\n",
    "\n",
    "#$ ",
    "#\\$ ",
    "-l ",
    "-pe ",
    "-N ",
    "-t ",
    "a=1",
    ",",
    " ",
    "\\",
]
PIECES += ['"', "'", "$x", "$(", ")", "`", "{{x}}", "echo ", 'c="', "|", ">f", "é", "--x ", "\r", "if "]


@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join), st.sampled_from(["a.sh", "a.py"]))
def test_every_finding_lies_in_the_file(text, name):
    for finding in lint_source(Source(name, text)):
        assert finding.span.source.text == text and 0 <= finding.span.start <= finding.span.end <= len(text)


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("bwa mem \\\n  -t 16 ref.fa", ["SGE492 -t 16"]),
        ("samtools sort -@8 a.bam", ["SGE492 -@8"]),
        ('export OMP_NUM_THREADS="12"', ['SGE492 OMP_NUM_THREADS="12"']),
        ("bwa mem ref.fa | column -t 16; mkdir -p 2024", []),
        ("./fit $((SGE_TASK_ID - 1))", ["SGE491 SGE_TASK_ID"]),
        ("#$ -t 1-9\n./fit $((TASK_ID + 1))", ["SGE490 TASK_ID"]),
        ("mkdir $JOB_ID $SGE_JOB_ID", ["SGE486 SGE_JOB_ID"]),
        ('[ -n "$PBS_O_WORKDIR" ] && cd "$PBS_O_WORKDIR"', []),
        ("#$ -t 1-9\n#$ -o fit.o$JOB_ID", ["SGE452 fit.o$JOB_ID"]),
        ("#$ -t 1-9\n#$ -o $OUT/$SAMPLE.log", ["SGE460 $OUT"]),
        ("#$ -o fit.%A_%a", ["SGE461 %A", "SGE461 %a"]),
        ('if [ "$PBS_JOBID" != "" ]; then cd $PBS_O_WORKDIR; fi', []),
        (': "${TASK_ID:=$1}"; ./fit $TASK_ID', []),
        ("(( TASK_ID = $1 - 1 )); ./fit $TASK_ID", []),
        ("#$ -v TASK_ID\n./fit $TASK_ID", []),
        ("qsub worker.sh --threads 16", []),
        ("snakemake --cores 100 --profile sge", []),
        ("snakemake --cores 100", ["SGE492 --cores 100"]),
        ("#S -N fit", ["SGE480 #S -N"]),
        ("if big; then\n#$ -l h_vmem=9G\n:\nelse\n#$ -l h_vmem=2G\n:\nfi", ["SGE483 -l h_vmem=9G"]),
    ],
)
def test_the_commands_and_paths_of_a_job(text, findings):
    assert found(f"#!/bin/bash\n#$ -cwd\n{text}") == findings


@pytest.mark.parametrize(
    ("options", "severity", "advice"),
    [
        ("-t 1..10", "error", "write 1-10"),
        ("-l mem_free=4G;h_vmem=5G", "error", "write mem_free=4G,h_vmem=5G"),
        ("-N $sample", "note", "give the option on qsub's command line, where the shell expands it"),
    ],
)
def test_severity_and_advice(options, severity, advice):
    (finding,) = lint_source(Source("run.sh", f"#$ {options}\n"))
    assert (finding.severity, str(finding.fix)) == (severity, advice)


@pytest.mark.parametrize("line_end", ["", " \\ ", " \\\n# -pe smp 4 \\"])
def test_a_qsub_line_that_is_not_continued(line_end):
    assert found(f"qsub -cwd{line_end}\n  -l h_rt=1:00:00 a.sh") == ["SGE464 -l"]


def test_a_qsub_line_is_found_under_thousands_of_substitutions():
    assert found("$(a " * 5000 + "$(qsub -l h_vmem=4GB a.sh)" + ")" * 5000) == ["SGE202 4GB"]
