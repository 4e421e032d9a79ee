"""Who matches a translation: by our matchmaker, and by HTCondor's own on the printed text."""

from functools import cache

import pytest

import bridge
import classad
import sgeexpr

ADS = {"queues": bridge.queue_ads, "pool": bridge.slot_ads}
NAMES = {"queues": "Name", "pool": "Machine"}


@cache
def pool(cluster, target, site=None):
    return classad.Pool(bridge.slot_ads(cluster, site) if site else ADS[target](cluster))


def picked(translation, cluster=None):
    """The names of the queue instances, or of the hosts."""
    ads = pool(cluster or translation.cluster, translation.target, translation.site)
    return sorted(ad.eval(NAMES[translation.target]) for ad in ads.matches(translation.job_ad))


def eligible(request, cluster, target, **who):
    return names_of(sgeexpr.check(request, cluster, explain=False, **who).eligible, target)


def names_of(instances, target):
    return sorted({str(instance if target == "queues" else instance.host) for instance in instances})


def real_classad():
    pytest.importorskip("htcondor2")  # which switches classad2 to the dialect of a pool
    return pytest.importorskip("classad2")


def reread(ad, syntax):
    classad2 = real_classad()
    if syntax == "new":
        return classad2.ClassAd(repr(ad))
    copy = classad2.parseOne(ad.printOld(), classad2.ParserType.Old)
    assert len(copy) == len(ad)
    return copy


@cache
def real_ads(cluster, target, syntax):
    return [(ad.eval(NAMES[target]), reread(ad, syntax)) for ad in ADS[target](cluster)]


def really_picked(translation, syntax):
    job = reread(translation.job_ad, syntax)
    ads = real_ads(translation.cluster, translation.target, syntax)
    return sorted(name for name, ad in ads if job.symmetricMatch(ad))


def codes(entries):
    return [entry.code for entry in entries]
