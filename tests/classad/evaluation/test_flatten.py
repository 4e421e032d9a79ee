import pytest

from classad import ClassAd, ExprTree
from classad.evaluation.dependencies import is_volatile, names_read
from classad.syntax.parser import parse

AD = ClassAd(
    '[a = 2; s = "x"; t = true; e = a + gone; l = {a, gone}; loop = (loop ?: 0) + gone; big = k > a]'
)


@pytest.mark.parametrize(
    ("text", "flat"),
    {
        "TARGET.Memory >= a * 1024": "TARGET.Memory >= 2048",
        "a + 1 + gone": "3 + gone",
        "e * 2": "(2 + gone) * 2",
        "t && gone > 1": "gone > 1",
        "t && gone": "true && gone",
        "!t && gone": "false",
        "ifThenElse(t, gone, 1)": "gone",
        "undefined ?: gone": "gone",
        "MY.gone": "MY.gone",
        "l": "{2, gone}",
        "size(l) + l[0]": "4",
        "strcat(s, a, gone)": 'strcat("x", 2, gone)',
        "time() - a + random(a)": "time() - 2 + random(2)",
        "CurrentTime": "CurrentTime",
        "loop": "loop",
        "countMatches(big, TARGET.Gpus)": "countMatches(big, TARGET.Gpus)",
    }.items(),
)
def test_flatten(text, flat):
    assert repr(ExprTree(AD.flatten(ExprTree(text)))) == repr(ExprTree(flat))


def test_names_read():
    assert names_read(parse("TARGET.Memory > a && f([k = B])")) == {"target", "memory", "a", "b"}


def test_volatility():
    volatile = ["time()", "MY.CurrentTime", 'eval("a")', "size(TARGET)", 'MY["a"]', "mine(1)"]
    assert all(is_volatile(parse(text)) for text in volatile)
    assert not is_volatile(parse('regexp("a", TARGET.Name) && MY.TARGET.x'))
