"""What an ad is called."""

from __future__ import annotations

from classad.evaluation.evaluate import evaluate_attribute
from classad.syntax.nodes import Entries


def name_of(ad: Entries) -> str | None:
    """A job's `cluster.process`, or else the ad's `Name` or `Machine`."""
    cluster, process = evaluate_attribute("clusterid", ad), evaluate_attribute("procid", ad)
    if type(cluster) is int and type(process) is int:
        return f"{cluster}.{process}"
    for key in ("name", "machine"):
        name = evaluate_attribute(key, ad)
        if isinstance(name, str):
            return name
    return None
