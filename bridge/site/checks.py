"""Whether a site's entries suit the complexes, queues and the rest that they are about."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from bridge.errors import BAD_SITE_FILE, UNUSED_ENTRY, SiteError
from bridge.site.document import span_of
from bridge.site.model import Mappings, Resource, Use
from bridge.trees.names import PREFIX
from bridge.trees.offers import stems_of
from sgeexpr import Cluster
from sgeexpr.common.diagnostics import Diagnostic, Word, did_you_mean
from sgeexpr.model import Complex, Configuration, Fact


def unsuitable(resource: Resource, complex: Complex) -> str | None:
    """Say why a complex of this type cannot be mapped so, or return None if it can."""
    use, actual = resource.to, f"{complex.name} is a {complex.type}"
    if (use.is_amount or use in (Use.GPU_MEMORY, Use.GPU_CAPABILITY)) and complex.type.is_text:
        return f'what becomes "{use}" cannot be a text, and {actual}'
    if use in (Use.PLATFORM, Use.GPU_MODEL) and not complex.type.is_text:
        return f'what becomes "{use}" must be a text, and {actual}'
    if resource.values and not complex.type.is_text:
        return f'"values" is for texts, and {actual}'
    return None


@lru_cache(maxsize=8)
def check_against(site: Mappings, configuration: Configuration) -> None:
    """Raise `SiteError` if an entry does not suit its complex. One for an unknown complex is let be."""
    for name, resource in site.resources.items():
        complex = configuration.complexes.get(name)
        fault = advice = None
        if complex and complex.name == name:
            fault = unsuitable(resource, complex) or _clash(name, site, configuration)
        elif complex and resource.complex is None:
            fault, advice = "this is a shortcut", f"write {complex.name}"
        if fault:
            span = span_of(resource.source, ("resources", name)) if resource.source else None
            raise SiteError(BAD_SITE_FILE(f"resources.{name}: {fault}", span, advice))


def _clash(name: str, site: Mappings, configuration: Configuration) -> str | None:
    """Say so if an entry takes the attribute or the name that another complex has by default."""
    ours, stems = site.resources[name], stems_of(configuration)
    for other in configuration.complexes:
        theirs, stem = site.resources.get(other.name), stems[other.name].lower()
        if other.name == name:
            continue
        if ours.attribute.lower() == PREFIX.lower() + stem and not (theirs and theirs.attribute):
            return f"{other.name} has this attribute too"
        is_counted = theirs.to.is_named and not theirs.name if theirs else other.is_consumable
        if ours.name.lower() == stem and is_counted:
            return f"{other.name} has this name too"
    return None


def unused_entries(site: Mappings, cluster: Cluster) -> Iterator[Diagnostic]:
    """Warn of each entry whose name the cluster does not use. Most of them are misspelt."""
    sections: tuple[tuple[str, Collection[str], Collection[str], Fact], ...] = (
        ("resources", site.resources, list(cluster.complexes.spellings()), Fact.COMPLEXES),
        ("queues", site.queues, {queue.name for queue in cluster.index.queues.distinct}, Fact.QUEUES),
        ("pes", site.pes, cluster.pes, Fact.PES),
        ("projects", site.projects, cluster.projects, Fact.PROJECTS),
    )
    for section, mapped, known, fact in sections:
        for name in () if fact in cluster.missing else (name for name in mapped if name not in known):
            advice = did_you_mean(Word.of(name), known)
            message = f'the site file has "{name}" under [{section}], and the cluster does not use that name'
            yield UNUSED_ENTRY(message, None, advice and str(advice))
