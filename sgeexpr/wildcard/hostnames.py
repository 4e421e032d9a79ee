"""How Grid Engine makes host names comparable."""

from dataclasses import dataclass

from sgeexpr.wildcard.glob import decode, encode

MAX_HOST_BYTES = 63  # Grid Engine compares no more of a name, or of a pattern

_LOWER = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz")


def fold_case(text: str) -> str:
    """In lower case as the C locale has it: only ASCII letters change."""
    return text.lower() if text.isascii() else text.translate(_LOWER)


@dataclass(frozen=True, slots=True)
class HostNaming:
    """The two settings of a cell's bootstrap file. `ignore_fqdn` wins over `default_domain`."""

    ignore_fqdn: bool = False
    default_domain: str | None = None

    def __post_init__(self) -> None:
        if self.default_domain is not None and self.default_domain.lower() in ("", "none"):
            object.__setattr__(self, "default_domain", None)

    def normalise(self, name: str) -> str:
        """The form in which a host name, or a pattern for one, is compared. A `@group` has no domain."""
        if not name.startswith("@"):
            if self.ignore_fqdn:
                name = name.partition(".")[0]
            elif self.default_domain and "." not in name:
                name = f"{name}.{self.default_domain}"
        if name.isascii():
            return name[:MAX_HOST_BYTES].lower()
        return fold_case(decode(encode(name)[:MAX_HOST_BYTES]))
