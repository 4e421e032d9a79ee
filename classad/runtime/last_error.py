"""Why this thread's latest `error` came about. The value itself carries no reason."""

from contextvars import ContextVar

from classad.syntax.literals import ERROR, Value

_reason = ContextVar("reason", default="")


def fail(reason: str) -> Value:
    """Note the reason, and give `error`."""
    _reason.set(reason)
    return ERROR


def reason() -> str:
    return _reason.get()


def forget() -> None:
    _reason.set("")
