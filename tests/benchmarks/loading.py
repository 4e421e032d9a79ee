"""Loading long-form ads from a file into a list, beside classad2. Each side runs in a process of its own.

`classad2.parseAds` goes over the whole text again for each ad, so its time grows with the square of the
file's size. It is therefore also timed at its best, on one ad's text at a time. Nothing is kept between
repeats, and the median CPU time counts. The memory is what the process has grown by, with every ad kept. A
sample of the ads must print alike on both sides.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.ads import real_ads, slots_text
from tests.benchmarks.harness import Row, process

SLOTS = 5_000

_LOADER = """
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
        ads = {load}
    times.append(time.process_time() - start)
grown = peak() - before
sample = "".join(map(repr, ads[:: len(ads) // 200 + 1]))
print(json.dumps([statistics.median(times), grown, len(ads), hashlib.sha256(sample.encode()).hexdigest()]))
"""
_WHOLE_FILE = "list(module.parseAds(file))"
_PEERS = {
    "`classad2.parseAds`": _WHOLE_FILE,
    "`classad2.parseNext` on each ad's text": (
        r'[module.parseNext(text, module.Parser.Old) for text in file.read().strip().split("\n\n")]'
    ),
}


def load(imports, how, path, repeat):
    script = _LOADER.format(imports=imports, load=how, repeat=repeat)
    seconds, memory, *answer = json.loads(process(sys.executable, "-c", script, path, repeat=1).output)
    return seconds, memory, answer


def compared(what, path, our_repeats, their_repeats):
    ours, our_memory, our_answer = load("import classad as module", _WHOLE_FILE, path, our_repeats)
    for peer, how in _PEERS.items():
        theirs, their_memory, answer = load("import htcondor2, classad2 as module", how, path, their_repeats)
        assert our_answer == answer, f"{path}: the ads differ"
        yield Row(f"load {answer[0]:,} {what}", peer, ours, theirs, our_memory, their_memory)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "slots.ads")
        path.write_text(slots_text(SLOTS), encoding="utf-8")
        yield from compared("long-form slot ads", path, 3, 1)
    if path := real_ads():
        yield from compared("real ads", path, 15, 15)
