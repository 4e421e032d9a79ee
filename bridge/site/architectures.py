"""Grid Engine's names for architectures, and HTCondor's `Arch` and `OpSys`."""

from collections.abc import Mapping

from bridge.site.model import Platform
from sgeexpr.surface import tree
from sgeexpr.wildcard import Expression

ARCHITECTURES: Mapping[str, Platform] = {
    "lx-amd64": ("X86_64", "LINUX"),
    "lx-x86": ("INTEL", "LINUX"),
    "lx-arm64": ("aarch64", "LINUX"),
    "lx-ppc64le": ("ppc64le", "LINUX"),
    "lx-ppc64": ("PPC64", "LINUX"),
    "lx-ia64": ("IA64", "LINUX"),
    "lx-riscv64": ("riscv64", "LINUX"),
    "lx-s390x": ("s390x", "LINUX"),
    "darwin-x64": ("X86_64", "macOS"),
    "darwin-arm64": ("arm64", "macOS"),
    "fbsd-amd64": ("X86_64", "FREEBSD"),
    "sol-amd64": ("X86_64", "SOLARIS"),
    "sol-x86": ("INTEL", "SOLARIS"),
    "sol-sparc64": ("SUN4u", "SOLARIS"),
    "win32-x86": ("X86_64", "WINDOWS"),
}
# The names that other releases have for the same platforms.
_ALIASES = {
    **{f"{old}-{cpu}": f"lx-{cpu}" for old in ("lx24", "lx26", "ulx") for cpu in ("amd64", "x86", "ia64")},
    "linux-x64": "lx-amd64",
    "linux-x86": "lx-x86",
    "lx-aarch64": "lx-arm64",
    "darwin-amd64": "darwin-x64",
}


def platform_of(name: str, table: Mapping[str, Platform]) -> Platform | None:
    """The platform of an `arch` value. `table` is the site's own, and overrides the built-in one."""
    return table.get(name) or ARCHITECTURES.get(_ALIASES.get(name, name))


def platforms(expression: Expression, table: Mapping[str, Platform]) -> list[Platform]:
    """The platforms that an `arch` expression accepts.

    An alias counts only if it is spelt out or nothing else matches, or else `!lx-amd64` would let the same
    hosts in as `lx24-amd64`.
    """
    accepts = expression.matcher()
    renamed = {_ALIASES.get(name) for name in table}
    usual = [*table, *(name for name in ARCHITECTURES if name not in renamed)]
    spelt_out = [
        operand.text for operand in tree.operands(expression.tree) if platform_of(operand.text, table)
    ]
    refused = {platform_of(name, table) for name in spelt_out if not accepts(name)}
    found = [name for name in usual if accepts(name) and platform_of(name, table) not in refused]
    found += filter(accepts, spelt_out)
    names = found or filter(accepts, [*ARCHITECTURES, *_ALIASES])
    return list(dict.fromkeys(filter(None, (platform_of(name, table) for name in names))))


def known_platforms(table: Mapping[str, Platform]) -> list[Platform]:
    """Every platform that the site's table or the built-in one has."""
    return list(dict.fromkeys((*table.values(), *ARCHITECTURES.values())))
