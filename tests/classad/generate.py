"""Random expressions that call every function and operator, with fitting and unfitting arguments."""

import re

from classad.functions.registry import BUILTINS

MY = """[i=7; j=-3; r=2.5; s="Node7"; b=true; l={1,2,i}; w={"a","B",s}; ad=[i=1; k=i+j; in=[z=k]];
    e=i*t; u=gone; both=1; ads={[k=1],[k=2;z=3],[k=t]}; big=k>1; p=(q?:0)+1; q=p*2;
    deep=e+TARGET.nope+MY.none+no.such]"""
TARGET = "[t=4; k=0.25; f=false; back=i+1; mine=TARGET.s; both=2; gpus={[k=2;m=t],[k=9;m=i]}; CurrentTime=5]"

SAMPLES = {
    "integer": [
        "0",
        "1",
        "2",
        "3",
        "5",
        "10",
        "63",
        "1000",
        "-1",
        "-7",
        "86399",
        "90061",
        "1600000000",
        "i",
        "j",
        "t",
        "e",
        "both",
        "back",
        "MY.i",
        "TARGET.t",
        "ad.k",
        "p",
        "q",
    ],
    "huge": [
        "9223372036854775807",
        "-9223372036854775808",
        "9007199254740993",
        "4294967296",
        "1e308",
        "-1e308",
        "1e-320",
    ],
    "real": ["0.0", "-0.0", "0.5", "1.5", "2.0", "-1.25", "1e3", "0.1", "r", 'real("INF")', 'real("NaN")'],
    "boolean": ["true", "false", "b", "f", "MY.b", "TARGET.f"],
    "odd": ["undefined", "error", "gone", "u", "TARGET.i", "MY.t"],
    "list": [
        "{}",
        "l",
        "w",
        "{0.5,2}",
        "{1,undefined}",
        "{true,false}",
        '{"a",undefined,"b c"}',
        "{error,1}",
    ],
    "ad": ["[]", "[k=1]", "ad", "ad.in"],
    "ads": ["ads", "gpus", "TARGET.gpus", "{[k=1],undefined,3}", "{ad}"],
    "time": [
        "absTime(0)",
        "absTime(1600000000)",
        'absTime("2020-02-29T23:59:59Z")',
        "relTime(0)",
        "relTime(-90061)",
    ],
    "name": [
        "i",
        "s",
        "l",
        "ad",
        "e",
        "u",
        "deep",
        "big",
        "gone",
        "back",
        "MY.e",
        "TARGET.back",
        "ad.k",
        "k",
        "z",
        "m",
    ],
}
ALPHABETS = {
    "text": [*"abAB1 ,@_", "é", "\\t", "true", "\\377"],
    "number": [*"0015-+. ,e", "0x", "inf", "a"],
    "version": [*"00129..a-"],
    "items": [*"aabAB1,,; ", "\\t", "\\n"],
    "item": [*"aaAb1 "],
    "delimiters": [*",; a", "\\t", "\\n"],
    "pattern": [
        *"aabB.^$|*+?()",
        "(a)",
        "(b)?",
        "[a-c]",
        "\\\\d",
        "\\\\b",
        "\\\\x{61}",
        "(?i)",
        "\\\\K",
        " ",
    ],
    "subject": [*"aabbB1 ", "\\n"],
    "options": [*"imsxfgIFG"],
    "template": [*"x-", "\\\\0", "\\\\1", "\\\\2", "\\\\"],
    "words": [*"aB==;  ''$", "A=1", "\\t", "\\n", '\\"', "$$"],
    "format": [*"- ", *(f"%{letter}" for letter in "aAbBcdHIjmMpSUwWxXyY%")],
    "code": ["1", "i", "+", " ", "(", ")", "t", ";", "-", '\\"a\\"'],
    "comparison": ["<", "=", ">", "!", "is", "nt"],
}
FITTING = {
    "int|real|floor|ceil.*|round|interval": "number|real|integer",
    "pow": "integer|real integer|real",
    "quantize": "integer|real integer|real|list",
    "sum|avg|min|max": "list",
    "member|identicalMember": "integer|text list",
    "a..Compare": "comparison list integer|text",
    "evalInEachContext|countMatches": "name|any ads",
    "substr": "text integer integer",
    "split|stringListSize": "items delimiters",
    "version.*": "version version version",
    "regexp": "pattern subject options",
    "regexpMember": "pattern list options",
    "regexps|replace.*": "pattern subject template options",
    "stringList_regexpMember": "pattern items delimiters options",
    "stringList(Sum|Avg|Min|Max)": "number delimiters",
    "stringList.*": "item|items items delimiters",
    "formatTime": "integer|time format",
    "get.*|splitTime|absTime|relTime": "time|integer integer",
    "eval": "code",
    "unparse|unresolved": "name pattern",
    "listToArgs": "list integer",
    "env.*|merge.*|argsToList": "words words|integer",
    "ifThenElse": "boolean any any",
    "join": "text text|list text",
    ".*": "text text text text",
}
OPERATORS = [
    "+",
    "-",
    "*",
    "/",
    "%",
    "<",
    "<=",
    ">",
    ">=",
    "==",
    "!=",
    "=?=",
    "=!=",
    "&&",
    "||",
    "&",
    "|",
    "^",
    "<<",
    ">>",
    ">>>",
]
SHAPES = [
    "(_) ?: (_)",
    "_ ? _ : _",
    "(_)[_]",
    "(_).k",
    "-(_)",
    "+(_)",
    "!(_)",
    "~(_)",
    "{_,_}[1]",
    "[k=_; v=_].v",
]
READS_THE_WORLD = {"time", "currentTime", "dayTime", "random"}
FUNCTIONS = [function for function in BUILTINS.values() if function.name not in READS_THE_WORLD]


def expression(rng, depth):
    form = rng.random()
    if form < 0.75:
        return _call(rng, rng.choice(FUNCTIONS), depth)
    shape = f"(_) {rng.choice(OPERATORS)} (_)" if form < 0.9 else rng.choice(SHAPES)
    return re.sub("_", lambda _: _argument(rng, "any", depth), shape)


def _call(rng, function, depth):
    kinds = next(kinds for names, kinds in FITTING.items() if re.fullmatch(names, function.name)).split()
    count = rng.randint(max(function.least, 1), max(min(function.most, 4), 1)) + (rng.random() < 0.02)
    arguments = [_argument(rng, rng.choice(kind.split("|")), depth) for kind in (kinds * 5)[:count]]
    return f"{function.name}({', '.join(arguments)})"


def _argument(rng, kind, depth):
    if depth and rng.random() < 0.3:
        return expression(rng, depth - 1)
    if kind == "any" or rng.random() < 0.15:
        kind = rng.choice([*SAMPLES, "text", "number", "odd", "integer"])
    if kind == "list" and rng.random() < 0.5:
        item = rng.choice(["integer", "real", "text", "words", "subject"])
        return "{" + ",".join(_argument(rng, item, 0) for _ in range(rng.randint(1, 3))) + "}"
    if kind in SAMPLES:
        return rng.choice(SAMPLES[kind])
    longest = 2 if kind in ("comparison", "item", "options", "delimiters") else 7
    return '"' + "".join(rng.choices(ALPHABETS[kind], k=rng.randint(0, longest))) + '"'
