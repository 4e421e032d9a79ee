"""Put a question to a ClassAd module, ours or the real one, and give the answer in the recorded form."""


def typed(module, tree, text, my, target, depth=0):
    """The value of `tree` as {"type", "value", "printed"}."""
    printed = repr(tree.simplify(my, target))
    if printed in ("undefined", "error"):
        return {"type": printed}
    if printed.startswith("{"):
        size = module.ExprTree(f"size({text}\n)").eval(my, target) if depth < 4 else 0
        texts = [f"({text}\n)[{index}]" for index in range(size)]
        items = [typed(module, module.ExprTree(item), item, my, target, depth + 1) for item in texts]
        return {"type": "list", "value": items, "printed": printed}
    if printed.startswith(("[", "absTime(")):
        return {"type": "classad" if printed[0] == "[" else "abstime", "printed": printed}
    return _scalar(tree.eval(my, target), printed)


def _scalar(value, printed):
    if isinstance(value, float):
        kind = "reltime" if printed.startswith("relTime(") else "real"
        return {"type": kind, "value": repr(value), "printed": printed}
    if not isinstance(value, str):
        return {"type": "boolean" if isinstance(value, bool) else "integer", "value": value}
    if any("\udc80" <= char <= "\udcff" for char in value):
        return {"type": "string", "printed": printed}
    return {"type": "string", "value": value}
