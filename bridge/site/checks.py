"""Whether a site's entries suit the complexes that they are about."""

from functools import lru_cache

from bridge.errors import BAD_SITE_FILE, SiteError
from bridge.site.model import Mappings, Use
from sgeexpr.model import Complex, Configuration


def unsuitable(use: Use, complex: Complex) -> str | None:
    if use.is_amount and complex.type.is_text:
        return f'what becomes "{use}" cannot be a text, and {complex.name} is a {complex.type}'
    if use is Use.PLATFORM and not complex.type.is_text:
        return f'what becomes "{use}" must be a text, and {complex.name} is a {complex.type}'
    return None


@lru_cache(maxsize=8)
def check_against(site: Mappings, configuration: Configuration) -> None:
    """Raises `SiteError`. An entry for a complex that the cluster lacks does no harm."""
    for name, resource in site.resources.items():
        complex = configuration.complexes.get(name)
        if complex and complex.name != name and resource.complex is None:
            message = f"resources.{name}: this is a shortcut"
            raise SiteError(BAD_SITE_FILE(message, resource.span, f"write {complex.name}"))
        if complex and complex.name == name and (fault := unsuitable(resource.to, complex)):
            raise SiteError(BAD_SITE_FILE(f"resources.{name}: {fault}", resource.span))
