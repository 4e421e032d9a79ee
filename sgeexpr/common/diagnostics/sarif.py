"""Findings as SARIF 2.1.0, which code-scanning services read."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from urllib.parse import quote

from sgeexpr.common.diagnostics import Code, Diagnostic, Fix, Source, Span
from sgeexpr.common.diagnostics.text import printable

_Json = dict[str, object]


def log(
    diagnostics: Sequence[Diagnostic], known: Mapping[str, Code], tool: str, version: str, file: str
) -> _Json:
    """The log of one run. GitHub refuses a result with no place, so such a finding is put in `file`."""
    start = Span(Source(file, ""), 0, 0)
    ids = sorted({diagnostic.code for diagnostic in diagnostics})
    driver = {"name": tool, "version": version, "rules": [_rule(known[id]) for id in ids]}
    results = [_result(diagnostic, ids.index(diagnostic.code), start) for diagnostic in diagnostics]
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    }


def _rule(code: Code) -> _Json:
    return {
        "id": code.id,
        "shortDescription": _message(code.title),
        "fullDescription": _message(code.explanation),
        "defaultConfiguration": {"level": code.severity.value},
    }


def _result(diagnostic: Diagnostic, rule_index: int, start: Span) -> _Json:
    span, fix = diagnostic.span or start, diagnostic.fix
    result: _Json = {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": diagnostic.severity.value,
        "message": _message(f"{diagnostic.message}; {fix}" if fix else diagnostic.message),
        "locations": [{"physicalLocation": {"artifactLocation": _file(span), "region": _region(span)}}],
    }
    if fix and fix.span and fix.replacement is not None:
        result["fixes"] = [_fix(fix, fix.span)]
    return result


def _fix(fix: Fix, span: Span) -> _Json:
    replacement = {"deletedRegion": _region(span), "insertedContent": {"text": fix.replacement}}
    return {
        "description": _message(fix.description),
        "artifactChanges": [{"artifactLocation": _file(span), "replacements": [replacement]}],
    }


def _message(text: str) -> _Json:
    return {"text": printable(text)}


def _file(span: Span) -> _Json:
    path = PurePath(span.file)
    return {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")}


def _region(span: Span) -> _Json:
    end = Span(span.source, span.end, span.end)
    return {"startLine": span.line, "startColumn": span.column, "endLine": end.line, "endColumn": end.column}
