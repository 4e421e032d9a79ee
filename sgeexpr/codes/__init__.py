"""The catalogue of findings: one module for each hundred codes."""

from importlib import import_module

from sgeexpr.common.diagnostics.diagnostic import Code

SECTIONS = {
    "expressions": "Wildcard expressions",  # SGE0xx
    "options": "Options and scripts",  # SGE1xx
    "names": "Names and values",  # SGE2xx
    "scheduling": "Scheduling",  # SGE3xx
    "lint": "Likely mistakes",  # SGE4xx
    "dumps": "Cluster dumps",  # SGE5xx
    "health": "A cluster's own configuration",  # SGE6xx
}


def section(name: str) -> list[Code]:
    declared = vars(import_module(f"{__name__}.{name}")).values()
    return sorted((code for code in declared if isinstance(code, Code)), key=lambda code: code.id)


def catalogue() -> dict[str, Code]:
    return {code.id: code for name in SECTIONS for code in section(name)}
