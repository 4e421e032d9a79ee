"""Loading long-form ads, beside `classad2.parseAds`. Each side runs in a process of its own.

Both read an open file into a list, several times over with nothing kept between, and the median CPU time
counts. One ad in every few must print alike on both sides.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.ads import real_ads, slots_text
from tests.benchmarks.harness import Row, process

# The time is that of loading alone. The memory is what the process has grown by, with every ad kept.
LOADER = """
import hashlib, json, statistics, sys, time
{imports}
def peak():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))
list(module.parseAds("A = 1"))
before, times = peak(), []
for _ in range({repeat}):
    ads = None
    start = time.process_time()
    with open(sys.argv[1], encoding="utf-8") as file:
        ads = list(module.parseAds(file))
    times.append(time.process_time() - start)
grown = peak() - before
sample = "".join(map(repr, ads[:: len(ads) // 200 + 1]))
print(json.dumps([statistics.median(times), grown, len(ads), hashlib.sha256(sample.encode()).hexdigest()]))
"""


def load(imports, path, repeat):
    script = LOADER.format(imports=imports, repeat=repeat)
    seconds, memory, *answer = json.loads(process(sys.executable, "-c", script, path, repeat=1).output)
    return seconds, memory, answer


def row(work, path, repeat, note):
    ours, our_memory, our_answer = load("import classad as module", path, repeat)
    theirs, their_memory, their_answer = load("import htcondor2, classad2 as module", path, repeat)
    assert our_answer == their_answer, f"{path}: the ads differ"
    return Row(work, "classad2.parseAds", ours, theirs, our_memory, their_memory, note)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "slots.ads")
        path.write_text(slots_text(10_000), encoding="utf-8")
        yield row("load 10,000 long-form ads", path, 3, "memory is the growth while loading")
    if path := real_ads():
        yield row(f"load {path.name} (real ads)", path, 15, "no cache is kept between loads")
