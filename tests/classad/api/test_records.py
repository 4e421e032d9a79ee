import classad
from classad import ClassAd


def test_values_are_plain():
    ad = ClassAd(
        '[u = x; e = 1 / 0; l = {1, u, {n}}; n = 2 * 3; a = [b = 1]; t = time(); r = relTime("1:00")]'
    )
    assert classad.records([ad], now=5) == [
        {"u": None, "e": None, "l": [1, None, [6]], "n": 6, "a": "[ b = 1 ]", "t": 5, "r": 60.0}
    ]


def test_a_list_that_holds_itself_is_none():
    assert "None" in repr(classad.records([ClassAd("[l = {l}]")]))


def test_a_name_has_one_spelling():
    pool = classad.Pool(
        [ClassAd("[Cpus = 1]"), ClassAd("[CPUS = 2; START = true]"), ClassAd("[Start = false]")]
    )
    assert classad.records(pool) == [{"Cpus": 1}, {"Cpus": 2, "START": True}, {"START": False}]
    assert classad.records(pool, "cpus") == [{"cpus": 1}, {"cpus": 2}, {"cpus": None}]
