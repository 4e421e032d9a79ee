"""Clusters with awkward names and values, and requests drawn for any cluster."""

from functools import cache

from hypothesis import strategies as st

import sgeexpr
from sgeexpr.matching.views import CAPACITY
from tests.sgeexpr import answers

_COMPLEXES = {
    **dict.fromkeys(
        ("true", "Name", "name", "a.b", "a-b", "a_b", "Requirements", "2nd", "SgeHost"), "STRING"
    ),
    **dict.fromkeys(("parent", "MY", "os", "OS"), "CSTRING"),
    "peer": "HOST",
    "not": {"type": "STRING", "relop": "!="},
    "is": {"type": "DOUBLE", "relop": "=="},
    "other": {"type": "DOUBLE", "relop": "!="},
    "Rank": {"type": "DOUBLE", "relop": "<"},
    "error": {"type": "DOUBLE", "relop": ">="},
    "flag": {"type": "BOOL", "relop": "<="},
    "Owner": {"type": "STRING", "requestable": "FORCED"},
    "Cpus": {"type": "INT", "consumable": "YES", "default": "1"},
    "watts": {"type": "DOUBLE", "consumable": "JOB", "default": "0.1"},
}
_HOSTS = {
    "Elm.a.org": {
        "true": "a\\b",
        "Name": 'q"t',
        "name": "x$(y)",
        "a.b": "é",
        "a-b": "a^b",
        "a_b": "end\\",
        "os": "Rh_9",
        "OS": "a-_",
        "peer": "oak.b.org",
        "not": "x",
        "is": "0.1",
        "other": "nan",
        "Rank": "0.30000000000000004",
        "error": "-1e300",
        "flag": "true",
        "Cpus": 4,
        "arch": "lx-amd64",
    },
    "oak.b.org": {
        "true": "ab",
        "Name": "Q",
        "2nd": "a.b",
        "SgeHost": "elm",
        "parent": "É",
        "MY": "a+{1}",
        "os": "rh_8",
        "peer": "ELM.a.org",
        "not": "y",
        "is": "INFINITY",
        "other": "3",
        "Rank": "inf",
        "flag": "false",
        "Cpus": 0,
        "watts": "0.3",
        "arch": "lx24-amd64",
        "user_lists": ["some"],
    },
    "ash-1.a.org": {"Requirements": "a", "Owner": "ana", "Rank": "INFINITY", "error": "nan", "watts": "0.05"},
}
_ODD = {
    "complexes": _COMPLEXES,
    "hosts": _HOSTS,
    "global": {"not": "z", "error": "2"},
    "host_groups": {"@A.b": ["Elm.a.org"], "@ab": ["@A.b", "ash-1.a.org"], "@b": ["oak.b.org"]},
    "access_lists": {"some": ["ana", "@marine"], "few": ["cy", "@office"]},
    "projects": {"p.1": {}, "P": {"xacl": ["few"]}},
    "pes": {"smp": {}, "smp2": {"xuser_lists": ["few"], "slots": 2}},
    "queues": {
        "a.q": {"slots": 4, "h_rt": "1:00:00", "pe_list": ["smp", "smp2"], "xprojects": ["P"]},
        "A-q": {
            "slots": 2,
            "os": "RH_9",
            "is": "0.1",
            "other": "4",
            "xuser_lists": ["few"],
            "pe_list": ["smp"],
        },
        "c.q": {"qtype": "INTERACTIVE", "ckpt_list": ["blcr"]},
        "d.q": {"qtype": "INTERACTIVE", "ckpt_list": ["blcr"], "pe_list": ["smp"]},
        "a_q": {"qtype": "INTERACTIVE", "pe_list": ["smp"], "projects": ["p.1"], "true": "ab", "slots": 2},
    },
    "quotas": {
        "one": [
            "users a*,!ana queues A-q to slots=0",
            "users @s* to Cpus=2,os=rh_9",
            "projects p* to Rank=1",
        ],
        "two": ["users !ben hosts @b to Owner=ana", "pes smp* to slots=3"],
    },
}
# Whether the domain of a host name is ignored, and the dialect.
_VARIANTS = {"short": (True, "sge"), "full": (False, "sge"), "short ocs": (True, "ocs")}
_RECORDED = ("campus", "harbour", "gpulab")
CLUSTERS = (*_RECORDED, *_VARIANTS)
_NUMBERS = ("0", "1", "2", "0.1", "0.3", "-1", "1G", "1e300", "INFINITY", "inf", "nan", "true", "1:00:00")
_TINY = ("4", "1e-9", "1e-320")  # a capacity holds these more often than a 32-bit count can say


@cache
def cluster(name):
    if name in _RECORDED:
        return answers.cluster(name)
    ignore_fqdn, dialect = _VARIANTS[name]
    return sgeexpr.Cluster.from_dict(_ODD | {"ignore_fqdn": ignore_fqdn}, dialect)


@st.composite
def operands(draw, values):
    value = "".join("?" if char in "!&|() ," else char for char in draw(st.sampled_from(values)))
    start = draw(st.integers(0, len(value) - 1))
    wildcard = st.sampled_from(["*", "?", "*?*", "[^a]", "[a-r]", "[[:upper:]]", "[-._]", "[]^]", "[\\\\^-]"])
    changed = value[:start] + draw(wildcard) + value[start + draw(st.sampled_from([1, 1, 3, 99])) :]
    return draw(st.sampled_from([value, value, value.swapcase(), changed, changed, changed]))


def expressions(values):
    return st.recursive(
        operands(values),
        lambda inner: st.one_of(
            inner.map("!({})".format),
            st.builds("{}&{}".format, inner, inner),
            st.lists(inner, min_size=2, max_size=5).map("|".join),
        ),
        max_leaves=6,
    )


@cache
def _resources(loaded):
    choices = []
    for complex in loaded.complexes:
        column = loaded.index.offers(complex, CAPACITY)
        offered = sorted(
            {str(offer.value) for levels in column.distinct for each in levels for offer in each}
        )
        if complex.requestable == "NO" or complex.name == "slots" or len(offered) < 1:
            continue
        if complex.type.is_text:
            values = expressions(offered)
        else:
            values = st.sampled_from(offered) | st.sampled_from(_NUMBERS) | st.sampled_from(_TINY)
        choices += [values.map(f"{complex.name}={{}}".format)] * (1 if complex.name[1:2] == "_" else 2)
    return st.sampled_from(choices).flatmap(lambda values: values)


@cache
def _queues(loaded):
    queues = st.just("*") | expressions(sorted({instance.queue.name for instance in loaded.instances}))
    groups = expressions([name[1:] for name in loaded.host_groups])
    places = st.one_of(
        st.just(""), expressions(list(loaded.exec_hosts)).map("@{}".format), groups.map("@@*&x|@*|{}".format),
        groups.map("@@{}".format),
    )  # fmt: skip
    return st.lists(st.builds(str.__add__, queues, places), min_size=1, max_size=3).map(",".join)


@st.composite
def questions(draw, name):
    """The words of a request, and who submits it."""
    loaded, words = cluster(name), []
    for resource in draw(st.lists(_resources(loaded), max_size=2)):
        words += ["-l", resource]
    single_host = st.sampled_from(loaded.single_host_pes())
    checkpoints = sorted({name for each in loaded.instances for name in each.queue.checkpoints}) or ["blcr"]
    for option, arguments in (
        ("-q", [_queues(loaded)]),
        ("-P", [st.sampled_from(list(loaded.projects))]),
        ("-pe", [single_host, st.sampled_from(["1", "2", "3", "4-8", "16"])]),
        ("-masterq", [_queues(loaded)]),
        ("-now", [st.sampled_from("nny")]),
        ("-ckpt", [st.sampled_from(checkpoints)]),
        ("-w", [st.sampled_from("nwevp")]),
    ):
        odds = 1 if option == "-pe" else 7 if option == "-ckpt" else 3
        if draw(st.integers(0, odds)) == odds and (option != "-masterq" or "-pe" in words):
            words += [option, *map(draw, arguments)]
    either = st.tuples(st.just("-l"), _resources(loaded)) | st.tuples(st.just("-q"), _queues(loaded))
    if draw(st.integers(0, 3)) == 3:
        words += ["-soft", *draw(either), "-hard"]
    if loaded.dialect.has_scopes and "-pe" in words and "-masterq" not in words:
        for scope in draw(st.lists(st.sampled_from(["master", "slave"]), max_size=3)):
            words += ["-scope", scope, *draw(either | st.tuples(st.just("-par"), st.sampled_from("12")))]
    users = {**answers.groups(name if name in _RECORDED else "harbour"), None: [], "ann": []}
    user = draw(st.sampled_from(list(users)))
    return words, {"user": user, "groups": users[user]}
