"""Ads go from a real collector into a `Pool`, and from there back into the collector."""

import json
import subprocess
import sys

from tests.recorded import WITH_POOL

PROGRAM = """
import json, time, classad, htcondor2

collector, wish = htcondor2.Collector(), "Memory > 4000"

def wait_for(count, constraint):
    while len(found := collector.query(htcondor2.AdType.Startd, constraint)) < count:
        time.sleep(0.2)
    return found

theirs = wait_for(3, "true")
pool = classad.Pool(theirs)
(chosen,) = pool.query(wish)
sent = chosen.copy()
sent.update(Name="copy@example.org", Note='a "quoted" word', Room=classad.Attribute("Memory") / 2)
collector.advertise([classad.to_classad2(sent)], "UPDATE_STARTD_AD")
(back,) = wait_for(1, classad.to_classad2(classad.Attribute("Name") == sent["Name"]))
print(json.dumps({
    "whole": classad.to_classad2(pool) == theirs,
    "ours": [chosen["Name"], *[classad.ClassAd(back).eval(name) for name in ("Note", "Room")]],
    "theirs": [wait_for(1, f'{wish} && Note =?= undefined')[0]["Name"], sent["Note"], chosen["Memory"] // 2],
}))
"""


def test_ads_from_the_collector_go_into_a_pool_and_back():
    command = [WITH_POOL, "--", sys.executable, "-c", PROGRAM]
    result = json.loads(subprocess.check_output(command, text=True, timeout=600))
    assert result["whole"]
    assert result["ours"] == result["theirs"]
