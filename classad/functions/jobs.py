"""Jobs and users: argument lists, environments and home folders.

In HTCondor's version 2 syntax, words are parted by white space and single quotes protect it.
"""

from __future__ import annotations

import re

from classad.functions.registry import ANY, FIRST_WINS, INTEGER, LIST, OWN_RULE, STRICT, STRING, builtin
from classad.runtime.last_error import fail
from classad.runtime.scope import ListValue, Result
from classad.runtime.values import concatenate
from classad.syntax.literals import ERROR, UNDEFINED, to_bytes

_SPACE = " \t\n\r"
_V1_MARKS = "!#$%&*+,-/:<>?@^`|~"
_QUOTED = r"'((?:[^']|'')*+)'"


def _quote(word: str) -> str:
    return re.sub(f"[{_SPACE}']+", lambda run: "'" + run[0].replace("'", "''") + "'", word) or "''"


def _words(text: str) -> list[str] | None:
    if text.count("'") % 2:
        return None
    words = re.findall(f"(?:[^{_SPACE}']++|'[^']*+')++", text)
    return [re.sub(_QUOTED, lambda quoted: quoted[1].replace("''", "'"), word) for word in words]


def _environment(settings: list[str]) -> Result:
    values: dict[str, str] = {}
    for setting in settings:
        name, equals, _ = setting.partition("=")
        if not name or not (equals or "$$" in name):  # `$$(X)` is filled in when the job is matched
            return fail("an environment setting must be NAME=value")
        values[name] = setting
    return concatenate([_quote(values[name]) for name in sorted(values, key=to_bytes)], " ")


@builtin("envV1ToV2", STRING, rule=FIRST_WINS, examples={'envV1ToV2("B=2;A=x y")': "\"A=x' 'y B=2\""})
def env_v1_to_v2(environment: str) -> Result:
    """An environment parted by `;`, or by the mark that it starts with, in version 2 syntax."""
    mark = environment[0] if environment.startswith(tuple(_V1_MARKS)) else ";"
    settings = [setting.lstrip(_SPACE) for setting in environment.replace(mark, "\n").split("\n")]
    return _environment([setting for setting in settings if setting])


@builtin("mergeEnvironment", ANY, rule=OWN_RULE, examples={'mergeEnvironment("A=1 B=2", "B=3")': '"A=1 B=3"'})
def merge_environment(*environments: Result) -> Result:
    """Version 2 environments as one. Later settings win, and `undefined` is skipped."""
    settings = []
    for environment in environments:
        if environment is not UNDEFINED:
            words = _words(environment) if isinstance(environment, str) else None
            if words is None:
                return fail("mergeEnvironment() needs environments in version 2 syntax")
            settings += words
    return _environment(settings)


@builtin("listToArgs", LIST, INTEGER, rule=STRICT, examples={'listToArgs({"-n", "a b"})': "\"-n a' 'b\""})
def list_to_args(items: ListValue, version: int = 2) -> Result:
    """A list of strings as a job's arguments, in the syntax of version 1 or 2."""
    words = list(items)
    if version not in (1, 2) or not all(isinstance(word, str) for word in words):
        return fail("listToArgs() needs a list of strings, and version 1 or 2")
    if version == 2:
        return concatenate([_quote(word) for word in words], " ")
    if any(re.search(f"[{_SPACE}]", word) for word in words):
        return fail("version 1 arguments cannot hold white space")
    return concatenate(words, " ").lstrip(" ")


@builtin("argsToList", STRING, INTEGER, rule=STRICT, examples={"argsToList(\"-n 'a b'\")": '{"-n", "a b"}'})
def args_to_list(arguments: str, version: int = 2) -> Result:
    """A job's arguments, in the syntax of version 1 or 2, as a list of strings."""
    words = re.findall(f"[^{_SPACE}]+", arguments) if version == 1 else _words(arguments)
    if version not in (1, 2) or words is None:
        return fail("argsToList() needs balanced quotes, and version 1 or 2")
    return ListValue(words)


@builtin(
    "userHome", ANY, rule=OWN_RULE, examples={'userHome("no such user", "/tmp")': '"/tmp"'}, volatile=True
)
def user_home(user: Result, default: Result = UNDEFINED) -> Result:
    """The user's home folder on this machine, or else the default, or else `undefined`."""
    home = _home_of(user) if isinstance(user, str) else None
    if home or (isinstance(default, str) and default):
        return home or default
    return UNDEFINED if user is UNDEFINED or isinstance(user, str) else fail("the user is not a string")


def _home_of(user: str) -> str | None:
    try:
        import pwd

        return pwd.getpwnam(user).pw_dir
    except (ImportError, KeyError, ValueError):  # Windows has no such table
        return None


@builtin("userMap", ANY, rule=OWN_RULE, examples={'userMap("groups", "ada", "physics", "none")': '"none"'})
def user_map(map_name: Result, user: Result, preferred: Result = None, default: Result = UNDEFINED) -> Result:
    """The default, or else `undefined`. Maps live in a daemon's configuration, so none is loaded here."""
    if ERROR in (map_name, user):
        return ERROR
    return default
