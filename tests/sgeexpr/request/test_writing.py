import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr import Request, RequestError, parse_size, parse_time

AWKWARD = st.text("ab ,'\"#=\n\t-$\\*", min_size=1, max_size=5)


def test_python_values_become_options():
    request = Request.build(
        name="fit",
        resources={"h_vmem": "4G", "h_rt": timedelta(hours=26), "ib": True, "gpu": 2},
        soft_resources={"os": "rh*"},
        pe=("mpi", (4, 8)),
        queues=["all.q", "long.q@@rack2"],
        tasks=range(1, 100, 2),
        project="chem",
        options="-cwd -o 'my log'",
    )
    assert request.header().splitlines() == [
        "#$ -N fit",
        "#$ -l h_vmem=4G,h_rt=26:00:00,ib=true,gpu=2",
        "#$ -soft -l os=rh*",
        "#$ -pe mpi 4-8",
        "#$ -q all.q,long.q@@rack2",
        "#$ -t 1-99:2",
        "#$ -P chem",
        "#$ -cwd",
        '#$ -o "my log"',
    ]
    assert Request.from_text(request.header()).to_dict() == request.to_dict()
    assert str(Request.parse(json.loads(json.dumps(request.to_dict()))["args"])) == str(request)


def test_scopes_stay_on_their_lines():
    request = Request.parse("-pe mpi 4 -scope master -l gpu=1 -scope slave -q cpu.q -scope global -l h_rt=60")
    assert Request.from_text(request.header()).words() == request.words()
    assert "#$ -scope slave -q cpu.q\n" in request.header()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"resources": {"os": "a,gpu=8"}}, "the value of os cannot hold ','"),
        ({"resources": {"os": "a gpu=8"}}, "the value of os cannot hold a blank"),
        ({"resources": {"a=b": 1}}, "the name of a resource cannot hold '='"),
        ({"resources": {"os": ""}}, "the value of os cannot be empty"),
        ({"queues": ["a,b"]}, "a queue cannot hold ','"),
        ({"name": "my job"}, "SGE1"),
        ({"tasks": (0, 9)}, "task numbers start at 1"),
    ],
)
def test_what_qsub_would_misread_is_refused(values, message):
    with pytest.raises(RequestError, match=message):
        Request.build(**values)


@pytest.mark.parametrize("args", [["-o", "a#b"], ["-A", "it's"], ["-o", "a\nb"], ["-nosuch"]])
def test_a_header_that_would_lose_something_is_refused(args):
    with pytest.raises(RequestError):
        Request.parse(args).header()


@given(value=AWKWARD, account=AWKWARD)
def test_a_value_stays_one_value_or_is_refused(value, account):
    try:
        header = Request.build(resources={"os": value}, options=["-A", account]).header()
    except RequestError:
        return
    read = Request.from_text(header)
    assert [each.value.text for each in read.resources] == [value]
    assert [option.name for option in read.options] == ["-l", "-A"] and read.argument("-A").text == account


def test_a_resource_is_changed_or_added_by_name():
    request = Request.parse("-l a=1,b=2 -soft -l c=3")
    assert str(request.with_value("b", 4).with_value("c", "x")) == "-l a=1 -l b=4 -soft -l c=x"
    assert str(request.with_value("d", True)) == "-l a=1,b=2 -soft -l c=3 -hard -l d=true"
    with pytest.raises(RequestError):
        request.with_value("a", "1,gpu=8")


def test_sizes_and_times_are_whole_numbers():
    assert [parse_size(each) for each in ("4G", "1.5k", 100, "0")] == [4 * 2**30, 1500, 100, 0]
    assert [parse_time(each) for each in ("1:30:00", "90", 60, timedelta(days=1))] == [5400, 90, 60, 86400]


@pytest.mark.parametrize(
    ("parse", "text", "advice"),
    [
        (parse_size, "4GB", "4G"),
        (parse_time, "1:30", "1:30:00"),
        (parse_size, "-1", None),
        (parse_time, "INFINITY", None),
    ],
)
def test_a_bad_size_or_time_is_refused_with_advice(parse, text, advice):
    with pytest.raises(RequestError) as raised:
        parse(text)
    fix = raised.value.diagnostics[0].fix
    assert (fix and fix.replacement) == advice
