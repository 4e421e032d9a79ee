"""Where we knowingly differ from the real programs. Each entry marks a test as a strict xfail.

The manual's page of known differences is made from this list.
"""

import pytest

# By area: an example, and what differs.
KNOWN = {
    "Wildcard expressions": {
        "[x0-[:digit:]]": "where a range ends in `[:` or `[=`, glibc's closing bracket depends on the value",
        "default_domain A.org": "Grid Engine keeps the domain's capitals in patterns; we fold them",
    },
    "qsub": {
        "-pe smp -": "qsub takes the slot range `-` for the two counts 1 and 9999999; we take it for any",
        "-a 1224180a": "qsub ignores what is no digit in a field of a date; we refuse it",
        "-binding xlinear:2": "qsub finds a binding strategy anywhere in the word; we want it first",
    },
    "qstat, qhost, qacct and qconf": {},
    "ClassAd expressions": {},
    "Configuration and submit files": {},
    "condor_status and the matchmaker": {},
}


def differs(example):
    """The mark for the test of one entry."""
    (reason,) = (area[example] for area in KNOWN.values() if example in area)
    return pytest.mark.xfail(strict=True, reason=reason)
