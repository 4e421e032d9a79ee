"""One ad for each queue instance."""

from bridge.trees import names
from bridge.trees.literals import text
from bridge.trees.logic import all_of
from bridge.trees.offers import offers_of
from bridge.trees.start import Admission
from classad import ClassAd
from classad.syntax.nodes import Entry, Literal
from sgeexpr import Cluster

_KIND = Entry("MyType", Literal("Machine"))


def queue_ads(cluster: Cluster) -> list[ClassAd]:
    """What each instance offers on an empty cluster. Its Requirements are what it demands of a job."""
    offers, admission = offers_of(cluster), Admission(cluster, {})
    tables = [offers.table(c, names.unprefixed(offers.stems[c.name])) for c in offers.requestable]
    ads = []
    for position, instance in enumerate(cluster.instances):
        entries = (
            _KIND,
            Entry("Name", text(str(instance))),
            Entry("Requirements", all_of(demand.condition for demand in admission.demands(position))),
            Entry(names.HOST, text(cluster.naming.normalise(instance.host.name))),
            offers.groups_of(instance.host),
            *offers.of_queue(instance.queue),
            *(entry for table in tables for entry in table[position]),
        )
        ads.append(ClassAd.from_entries({entry.key: entry for entry in entries}))
    return ads
