"""Reads blocks back the way a person would, and checks their shape on the way."""

INNER = {
    "rich_text": {"rich_text_section", "rich_text_list", "rich_text_quote", "rich_text_preformatted"},
    "rich_text_list": {"rich_text_section"},
}


def leaves(nodes):
    for node in nodes:
        if node["type"] in ("text", "link"):
            assert node.get("text", node.get("url"))
            yield node
            continue
        assert node["elements"]
        assert {child["type"] for child in node["elements"]} <= INNER.get(node["type"], {"text", "link"})
        assert 0 <= node.get("indent", 0) <= 8 and node.get("offset", 0) >= 0
        yield from leaves(node["elements"])


def shown(nodes):
    return "".join(leaf.get("text") or leaf["url"] for leaf in leaves(nodes))


def parts(blocks):
    return [part for block in blocks for part in block["elements"]]
