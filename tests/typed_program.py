"""Each public call of sgeexpr, with its result given a type that a user can import."""

from collections.abc import Mapping, Sequence

import sgeexpr as sge
from sgeexpr import accounting

cluster: sge.Cluster = sge.Cluster.from_dict(sge.Cluster.example().to_dict()).updated("accounting")
dialect: sge.Dialect = cluster.dialect
instances: list[sge.Instance] = cluster.select("-q gpu.q")
queue: sge.Queue = instances[0].queue
access: sge.Access = queue.access
hosts: list[sge.Host] = cluster.hosts("-l gpu=1")
complexes: sge.Complexes = cluster.complexes
gpu: sge.Complex | None = complexes.get("gpu")
access_lists: Mapping[str, sge.AccessList] = cluster.access_lists
projects: Mapping[str, sge.Project] = cluster.projects
pes: Mapping[str, sge.ParallelEnvironment] = cluster.pes
calendars: Mapping[str, sge.Calendar] = cluster.calendars
quota_set: sge.QuotaSet = cluster.quota_sets[0]
rule: sge.QuotaRule = quota_set.rules[0]
jobs: Sequence[sge.Job] = cluster.jobs
reservations: Sequence[sge.Reservation] = cluster.reservations
summaries: Sequence[sge.QueueSummary] = cluster.queue_summaries
missing: frozenset[sge.Fact] = cluster.missing
submitted: sge.SubmittedJob = cluster.job(jobs[-1].id)
finished: list[accounting.Record] = [*cluster.finished(), *accounting.records("accounting")]
requests: Mapping[accounting.Submission, int] = accounting.count_requests("accounting")
names: list[str] = cluster.single_host_pes()
booked: list[sge.BookedMemory] = cluster.booked_memory()
rows: list[dict[str, object]] = sge.records(instances, cluster) + sge.records(finished)

request: sge.Request = cluster.request_for(cores=2, memory="2G", time="1:00:00", user="bob")
built: sge.Request = sge.Request.build(name="fit", resources={"h_rt": 3600}, queues=["all.q"], tasks=(1, 9))
header: str = built.with_value("h_rt", "2:00:00").header()
resources: Sequence[sge.ResourceRequest] = request.resources
value: sge.Word | None = resources[0].value
queues: Sequence[sge.QueueRequest] = built.queues
pe: sge.ParallelRequest | None = request.pe
tasks: sge.TaskRange | None = built.tasks
options: Sequence[sge.Option] = request.options
needs: sge.Needs = sge.needs(request, cluster)
amount: int = sge.parse_size("4G") + sge.parse_time("1:30:00")

report: sge.Report = sge.check(request, cluster, user="bob")
verdict: sge.Verdict = report.verdict
steps: Sequence[sge.Step] = report.steps
suggestions: Sequence[sge.Suggestion] = report.suggestions
runs: bool = sge.can_run(request, cluster)
answers: list[sge.Answer] = sge.why(cluster, [jobs[-1].id])
cause: sge.Cause = answers[0].cause
description: sge.Description = sge.describe(cluster)

finding: sge.Diagnostic = sge.lint_request(sge.Request.parse("-l h_vmem=4GB"))[0]
severity: sge.Severity = finding.severity
span: sge.Span | None = finding.span
fix: sge.Fix | None = finding.fix
expression: sge.Expression = sge.Expression.parse("rh*&!rh_7*")
matches: bool = expression.matches("rh_9") and sge.matches("rh*", "rh_9")
