"""Our answer and the real qsub's to a question about options, in a form that can be compared."""

from sgeexpr import Request, check
from sgeexpr.conditions import resolve
from sgeexpr.conditions.hostnames import canonical_host
from sgeexpr.values import parse_number

REQUEST_FILES = ("cluster_request", "home_request", "cwd_request")


def read(case, folder):
    files = {key: folder / key for key in REQUEST_FILES if key in case}
    for key, path in files.items():
        path.write_bytes(case[key].encode())
    (folder / "job.sh").write_bytes(case.get("script", "true\n").encode())
    return Request.from_script(folder / "job.sh", case["args"], defaults=files.values())


def ours(request, cluster):
    """None if the job is refused."""
    if check(request, cluster, user="root", explain=False).verdict == "rejected":
        return None
    demands = resolve(request, cluster)
    job = {
        "hard": _resources(demands.hard),
        "soft": _resources(demands.soft),
        "hard_q": [_queue(queue.word.text, cluster) for queue in request.queues if queue.hard],
        "soft_q": [_queue(queue.word.text, cluster) for queue in request.queues if not queue.hard],
        "masterq": [_queue(word.text, cluster) for word in request.master_queues],
        "project": request.project and request.project.text,
        "pe": request.pe and (request.pe.name.text, _counts(request.pe.ranges)),
        "name": request.name,
    }
    return {key: set(value) if isinstance(value, list) else value for key, value in job.items() if value}


def theirs(case, cluster):
    if case["result"] != "submitted":
        return None
    job = {key: value for key, value in case["job"].items() if value}
    for key in job.keys() & {"hard", "soft"}:
        pairs = (item.split("=", 1) for item in job[key].split(","))
        job[key] = {name: _value(cluster.complexes.get(name), text) for name, text in pairs}
    for key in job.keys() & {"hard_q", "soft_q", "masterq"}:
        job[key] = set(job[key].split(","))
    if "pe" in job:
        name, ranges = job["pe"].split(" range: ")
        ends = (item.split("-", 1) for item in ranges.split(","))
        job["pe"] = name, _counts((int(each[0]), int(each[-1]) % 2**32) for each in ends)
    return job


def _resources(conditions):
    return {
        each.complex.name: each.value if isinstance(each.value, float) else _shown(each.value.text)
        for each in conditions
    }


def _shown(text):
    """The recording was read line by line, with any kind of line end."""
    return text.partition("\r")[0]


def _value(complex, text):
    return text if complex.type.is_text else parse_number(text, complex.type)


def _queue(text, cluster):
    queue, _, host = text.partition("@")
    return f"{queue}@{canonical}" if (canonical := canonical_host(host, cluster)) else text


def _counts(ranges):
    """Which of the small slot counts are allowed, since ranges can be written in many ways."""
    return {count for low, high in ranges for count in range(low, min(high, 300) + 1)}
