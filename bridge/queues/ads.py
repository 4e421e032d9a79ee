"""One ad for each queue instance."""

from bridge.trees import names
from bridge.trees.admission import Admission
from bridge.trees.literals import text
from bridge.trees.logic import all_of
from bridge.trees.offers import offers_of
from classad.api.ad import ClassAd
from classad.syntax.nodes import Literal
from sgeexpr import Cluster


def queue_ads(cluster: Cluster) -> list[ClassAd]:
    """What each instance offers on an empty cluster. Its Requirements are what it demands of a job."""
    offers, admission = offers_of(cluster), Admission(cluster, {})
    attributes = [(complex, names.unprefixed(offers.stems[complex.name])) for complex in offers.requestable]
    ads = []
    for position, instance in enumerate(cluster.instances):
        entries = [
            ("MyType", Literal("Machine")),
            ("Name", text(str(instance))),
            ("Requirements", all_of(demand.condition for demand in admission.demands(position))),
            (names.HOST, text(cluster.naming.normalise(instance.host.name))),
            *offers.of_host(instance.host),
            *offers.of_queue(instance),
        ]
        for complex, attribute in attributes:
            entries += offers.attributes(complex, attribute, position)
        ads.append(ClassAd(dict(entries)))
    return ads
