"""Views of a tree that tests can compare."""

from fractions import Fraction

from gametree.tree.values import plain


def formula(tree, node=None):
    """The whole tree on one line: moves and chances before a colon, names before an equals sign."""
    node = tree.root if node is None else node
    data, edge = tree.nodes[node], next(iter(tree.pred[node].values()), {})
    branch = " ".join(str(edge[key]) for key in ("probability", "move") if key in edge)
    below = ", ".join(formula(tree, child) for child in tree.children(node))
    return (
        (f"{branch}: " if branch else "")
        + (f"{data['label']}=" if "label" in data else "")
        + (f"{data['kind']}({below})" if below else plain(data["value"]))
    )


def nested(tree, node=None):
    node = tree.root if node is None else node
    return [nested(tree, child) for child in tree.children(node)] or tree.nodes[node]["value"]


def backed_up(tree, node=None):
    """The value by backward induction, worked out apart from the package's searches."""
    node = tree.root if node is None else node
    data, children = tree.nodes[node], tree.children(node)
    values = [backed_up(tree, child) for child in children]
    if not children:
        return data["value"]
    if data["kind"] == "chance":
        chances = [Fraction(tree.edges[node, child]["probability"]) for child in children]

        def mean(numbers):
            return sum(chance * number for chance, number in zip(chances, numbers, strict=True))

        is_tuple = isinstance(values[0], tuple)
        return tuple(map(mean, zip(*values, strict=True))) if is_tuple else mean(values)
    if "player" in data:
        return max(values, key=lambda payoffs: payoffs[data["player"]])
    return max(values) if data["kind"] == "max" else min(values)


def everything(tree):
    """All that a stored form must keep, in order."""
    nodes = {
        node: ({key: value for key, value in data.items() if key != "state"}, tree.children(node))
        for node, data in tree.nodes(data=True)
    }
    return tree.graph, nodes, dict(tree.edges)
