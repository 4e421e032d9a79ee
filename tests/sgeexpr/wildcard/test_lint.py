import pytest
from hypothesis import given
from hypothesis import strategies as st

from sgeexpr.common.diagnostics import Word
from sgeexpr.wildcard import Expression, HostNaming, findings


def review(text):
    return findings(Word.of(f"h={text}").slice(2), "HOST", HostNaming(ignore_fqdn=True))


def fixed(finding):
    if not finding.fix or finding.fix.replacement is None:
        return None
    span = finding.fix.span
    return span.source.text[2 : span.start] + finding.fix.replacement + span.source.text[span.end :]


@pytest.mark.parametrize(
    ("text", "kind", "marked", "after_fix"),
    [
        ("lx*&sol*", "warning SGE010", "lx*&sol*", "lx*|sol*"),
        ("n[9-1]", "warning SGE010", "n[9-1]", None),
        ("[[:upper:]]*", "warning SGE010", "[[:upper:]]*", None),
        ("n1.a.org&!n1.b.org", "warning SGE010", "n1.a.org&!n1.b.org", None),
        ("!a|!b", "warning SGE011", "!a|!b", "!a&!b"),
        ("!(a&b)", "warning SGE011", "!(a&b)", "!(a|b)"),
        ("!linux|hp", "warning SGE012", "hp", "!(linux|hp)"),
        ("n*&(!n1|!n2)", "warning SGE012", "(!n1|!n2)", "n*&(!n1&!n2)"),
        ("!( a1 | a*)", "warning SGE012", "a1", "!a*"),
        ("a|b|a", "warning SGE012", "a", "a|b"),
        ("*.chem.edu", "warning SGE013", ".chem.edu", None),
        ("node.*", "warning SGE013", ".*", None),
        ("node*.hpc.edu", "note SGE013", ".hpc.edu", None),
        ("node[01-16]", "warning SGE014", "[01-16]", "node0[1-9]|node1[0-6]"),
        ("!n[8-12]x", "warning SGE014", "[8-12]", "!(n[8-9]x|n1[0-2]x)"),
        ("n[1-35]", "note SGE014", "[1-35]", "n[1-9]|n[1-2][0-9]|n3[0-5]"),
        ("!n[01|02]*", "warning SGE015", "[01|02]", "!(n01*|n02*)"),
        ("n[:digit:]", "warning SGE015", "[:digit:]", "n[[:digit:]]"),
    ],
)
def test_mistakes(text, kind, marked, after_fix):
    (finding,) = review(text)
    assert (f"{finding.severity} {finding.code}", finding.span.text, fixed(finding)) == (
        kind,
        marked,
        after_fix,
    )


@pytest.mark.parametrize(
    "text",
    [
        *("n1", "n1.a.org", "*", "*&!n1", "!n1", "!(a|b)", "!a&!b", "a|b|c", "n1[2-4]", "*64*", "n[0-35-9]"),
        *(
            "n[13-5]",
            "n[[:digit:]]",
            "n[12]|m[34]",
            "n1|N1.a.org",
            "n*&!n1*",
            "@a.b|@c",
            "a|",
            "*a" + "?" * 30,
        ),
    ],
)
def test_nothing_is_said_of_what_is_correct_unparsable_or_too_complex(text):
    assert review(text) == []


def test_a_domain_is_cut_only_from_host_patterns_under_ignore_fqdn():
    word = Word.of("*.chem.edu")
    assert findings(word, "HOST", HostNaming()) == findings(word, "STRING", HostNaming(True)) == []


@given(st.integers(0, 300), st.integers(10, 900), st.integers(1, 4))
def test_the_fix_for_a_range_matches_just_its_numbers(low, count, width):
    (finding,) = review(f"n[{low:0{width}}-{low + count:0{width}}]")
    matches = Expression.parse(fixed(finding)).matcher()
    assert [n for n in range(1300) if matches(f"n{n:0{width}}")] == list(range(low, low + count + 1))
