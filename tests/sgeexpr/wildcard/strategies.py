from hypothesis import strategies as st

operands = st.lists(
    st.sampled_from(["a", "b", "A", ".", "*", "?", "[ab]", "[^a]"]), min_size=1, max_size=2
).map("".join)
expressions = st.recursive(
    operands,
    lambda inner: st.one_of(
        inner.map("!{}".format),
        inner.map("({})".format),
        st.builds("{}{}{}".format, inner, st.sampled_from("&|"), inner),
    ),
    max_leaves=5,
)
noise = st.text("ab*?[]^-\\!&|() \t.:=@é\0\udcff", max_size=10)
