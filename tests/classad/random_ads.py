"""Seeded ads and expressions over a few names, so that references, clashes and cycles are common."""

from classad import ClassAd, ExprTree
from classad.runtime.operators import BINARY as OPERATORS

NAMES = ("a", "b", "c", "d", "e", "f")
NUMBERS = ("0", "1", "2", "3", "-1", "-7", "100", "0.0", "-0.0", "1.0", "2.5", "-3.5")
EDGES = (
    *("9007199254740991", "9007199254740992", "9007199254740993", "9007199254740992.0", "4503599627370497"),
    *("9223372036854775807", "-9223372036854775807", "3037000500", "1e308", "-1e308", "5e-324"),
    *('real("NaN")', 'real("INF")', 'real("-INF")', "1e990"),
)
OTHERS = (
    *(
        "true",
        "false",
        "undefined",
        "error",
        '""',
        '"x"',
        '"X"',
        '"y,x"',
        '"é"',
        '"É"',
        '"1"',
        '"a"',
        '"b + 1"',
    ),
    *("{}", "{1, 2}", '{"x", "y"}', "relTime(5)", "absTime(0)"),
)
SPECIALS = ("CurrentTime", "time()", "MY", "TARGET", "parent", ".a", "Requirements", "TARGET.Rank", "nope(a)")
BINARY = [*OPERATORS, *["&&", "||", "<", ">", "==", "+", "-", "*", "/"] * 2]
FORMS = (
    *("(!@)", "(-@)", "(+@)", "(~@)", "(@ ? @ : @)", "ifThenElse(@, @, @)", "((@) ?: (@))", "(@ && @ && @)"),
    *(
        "(@ || @ || @)",
        "(@ + @ - @)",
        "(@ < @ < @)",
        "isUndefined(@)",
        "isError(@)",
        "isInteger(@)",
        "string(@)",
    ),
    *(
        "strcat(@, @)",
        "size(@)",
        "int(@)",
        "real(@)",
        "member(@, @)",
        'member(@, {1, 2.5, "x"})',
        "max({@, @})",
    ),
    *("stringListMember(@, @)", 'regexp("^x", @)', "split(@)", "{@, @}", "{@, @}[@]", "[a = @; g = @].g"),
    *("[a = @; g = @]", "(@).a", "(@)[@]", "eval(@)", "unparse(a)", "countMatches(@, {[a = 1], [b = @]})"),
    *("quantize(@, {2})", "toUpper(@, @)"),
)


def constant(rng):
    return rng.choice(rng.choice((NUMBERS, NUMBERS, NUMBERS, EDGES, OTHERS, OTHERS)))


def expression(rng, depth, literal=constant):
    draw = rng.random()
    if depth == 0 or draw < 0.15:
        if rng.random() < 0.35:
            return literal(rng)
        if rng.random() < 0.05:
            return rng.choice(SPECIALS)
        return rng.choice(("", "", "", "MY.", "TARGET.", "TARGET.", "other.")) + rng.choice(NAMES)
    form = f"(@ {rng.choice(BINARY)} @)" if draw < 0.65 else rng.choice(FORMS)
    first, *rest = form.split("@")
    return first + "".join(expression(rng, depth - 1, literal) + part for part in rest)


def ads(rng, count):
    """Ads that share a few expressions, each with literals of its own filled in."""
    templates = {
        name: [expression(rng, 2, lambda rng: rng.choice(("#", "#", constant(rng)))) for _ in range(2)]
        for name in (*NAMES, "Requirements", "Rank")
    }
    numeric = {name for name in NAMES if rng.random() < 0.5}
    return [_ad(rng, templates, numeric) for _ in range(count)]


def _ad(rng, templates, numeric):
    attributes = {}
    for name, choices in templates.items():
        draw = rng.random()
        if name in numeric:
            text = rng.choice(NUMBERS if draw < 0.9 else EDGES)
        elif draw < 0.1:
            continue
        elif draw < 0.2:
            text = expression(rng, 2)
        elif name in NAMES:
            text = constant(rng) if draw < 0.75 else rng.choice(choices)
        else:
            text = rng.choice((*choices, "true", f"{choices[0]} =!= false"))
        first, *rest = text.split("#")
        attributes[name] = first + "".join(constant(rng) + part for part in rest)
    if rng.random() < 0.01:
        attributes[rng.choice(("target", "my", "CurrentTime"))] = "[a = 2]"
    return ClassAd("[" + "; ".join(f"{name} = {text}" for name, text in attributes.items()) + "]")


JOB_COUNTS = (
    *(f"countMatches({wish}, TARGET.devices)" for wish in ("wish", "MY.wish", "a", "a > TARGET.b", "MY.c")),
    "countMatches(wish, devices)",
    "countMatches(wish, {first, TARGET.second, MY.first})",
)
SLOT_COUNTS = (
    *(f"countMatches({wish}, devices)" for wish in ("wish", "TARGET.wish", "MY.a", "MY.a > b", "(c)")),
    "countMatches(TARGET.wish, {first, second})",
    "countMatches(TARGET.wish, MY.devices)",
    "countMatches(a < TARGET.a, MY.devices)",
)


def with_devices(rng, count):
    """Slots with nested ads, whose Requirements are runs of `&&` that most often hold."""
    terms = [f"({expression(rng, 2)}) =!= {rng.choice(('false', 'true', 'error'))}" for _ in range(5)]
    terms += ["TARGET.a =!= #", "TARGET.b + # =!= a", f"{rng.choice(SLOT_COUNTS)} =!= 1", "Start", "Start"]
    runs = [" && ".join(rng.sample(terms, 3)) for _ in range(5)]
    inner = [expression(rng, 1), *rng.sample(NUMBERS, 4)]
    lists = ["{first, second}", "{second, [a = 2]}", "{}", *["{first, 1}"] * (rng.random() < 0.2)]
    slots = ads(rng, count)
    for slot in slots:
        for name in ("Requirements", "Start"):
            slot[name] = ExprTree(rng.choice((*runs, "true")).replace("#", rng.choice("012")))
        for name in ("first", "second"):
            slot[name] = {key: ExprTree(rng.choice(inner)) for key in rng.sample(NAMES, 3)}
        slot["devices"] = ExprTree(rng.choice(lists))
        slot.pop(rng.choice(("Start", "devices", *NAMES)), None)
    return slots


def like_jobs(rng, count):
    """Each differs from the one before in one attribute."""
    job = ads(rng, 1)[0]
    wishes = ["a > b", "MY.a < TARGET.b", "c =!= d", expression(rng, 1), expression(rng, 2)]
    job["wish"] = ExprTree(wishes[0])
    for _ in range(count):
        job, name = job.copy(), rng.choice((*NAMES, "wish", "wish"))
        job[name] = ExprTree(rng.choice(wishes if name == "wish" else ("0", "1", "1.0", "true", "TARGET.c")))
        yield job
