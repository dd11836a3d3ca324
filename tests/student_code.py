"""Searches as students write them: right ones in many styles, and one for each known fault."""

from functools import partial
from math import inf


def one_function(node, alpha=-inf, beta=inf):
    if node.kind == "leaf":
        return node.value
    best = -inf if node.kind == "max" else inf
    for child in node.children:
        value = one_function(child, alpha, beta)
        if node.kind == "max":
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


def max_value(state, a, b):
    if not state.children:
        return state.value, None
    v, move = -inf, None
    for child in state.children:
        reply, _ = min_value(child, a, b)
        if reply > v:
            v, move, a = reply, child, max(a, reply)
        if v >= b:
            return v, move
    return v, move


def min_value(state, a, b):
    if not state.children:
        return state.value, None
    v, move = inf, None
    for child in state.children:
        reply, _ = max_value(child, a, b)
        if reply < v:
            v, move, b = reply, child, min(b, reply)
        if v <= a:
            return v, move
    return v, move


def negamax(node, alpha, beta, colour):
    if node.value is not None:
        return colour * node.value
    best = -inf
    for child in node.children:
        best = max(best, -negamax(child, -beta, -alpha, -colour))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


def fail_hard(node, alpha, beta, maximizing_player, strict=False):
    if node.kind == "leaf":
        return node.value
    for child in node.children:
        score = fail_hard(child, alpha, beta, not maximizing_player, strict)
        if maximizing_player:
            if score > beta or (score == beta and not strict):
                return beta
            alpha = max(alpha, score)
        else:
            if score < alpha or (score == alpha and not strict):
                return alpha
            beta = min(beta, score)
    return alpha if maximizing_player else beta


def from_the_right(node, depth, lower, upper, player):
    if depth == 0 or not node.children:
        return None, node.value
    index, best = None, -inf if player == "max" else inf
    for i in reversed(range(len(node.children))):
        other = "min" if player == "max" else "max"
        _, value = from_the_right(node.children[i], depth - 1, lower, upper, other)
        if value > best if player == "max" else value < best:
            index, best = i, value
        lower, upper = (max(lower, best), upper) if player == "max" else (lower, min(upper, best))
        if lower >= upper:
            break
    return index, best


def keeps_ties(n, a, b):
    if n.kind == "leaf":
        return n.value
    n.value = -inf if n.kind == "max" else inf
    while n.children and a <= b:
        n.value = (max if n.kind == "max" else min)(n.value, keeps_ties(n.children.pop(0), a, b))
        a, b = (max(a, n.value), b) if n.kind == "max" else (a, min(b, n.value))
    return n.value


def with_a_stack(root):
    stack, answer = [[root, iter(root.children), -inf, inf]], None
    while stack:
        node, children, alpha, beta = top = stack[-1]
        if answer is not None:
            top[2:] = (
                (max(alpha, answer), beta) if node.kind == "max" else (alpha, min(beta, answer))
            )
        child = next(children, None) if top[2] < top[3] else None
        if child is None:
            answer = stack.pop()[2 if node.kind == "max" else 3]
        elif (answer := child.value) is None:
            stack.append([child, iter(child.children), *top[2:]])
    return answer


RIGHT = {
    "one function": one_function,
    "two functions, with a move": max_value,
    "negamax": negamax,
    "fail-hard": fail_hard,
    "fail-hard, keeping ties": partial(fail_hard, strict=True),
    "from the right, index first": from_the_right,
    "keeps ties, writes in the nodes": keeps_ties,
    "no recursion": with_a_stack,
}

ALPHABETA = """
def search(node, alpha=-inf, beta=inf, level=0):
    if node.kind == "leaf":
        return node.value, None
    maximising = node.kind == "max"
    best, move = (-inf if maximising else inf), None
    children = list(node.children)
    while children:
        child = children.pop(0)
        value, _ = search(child, alpha, beta, level + 1)
        if value > best if maximising else value < best:
            best, move = value, child
        if maximising:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best, move
"""
EXPECTIMINIMAX = """
def search(node):
    if node.kind == "leaf":
        return node.value
    values = [search(child) for child in node.children]
    if node.kind == "chance":
        return sum(child.probability * v for child, v in zip(node.children, values))
    return max(values) if node.kind == "max" else min(values)
"""
_SUM = "sum(child.probability * v for child, v in zip(node.children, values))"
_CUT, _WHO, _DOWN = "if alpha >= beta:", 'maximising = node.kind == "max"', "child, alpha, beta,"
# Each fault is a few replacements in the right source.
FAULTS = {
    "swapped": {_WHO: 'maximising = node.kind == "min"'},
    "min_maximises": {_WHO: "maximising = True"},
    "min_below_root": {_WHO: "maximising = level == 0"},
    "starts_at_zero": {"(-inf if maximising else inf)": "0"},
    "never_cuts": {"break": "pass"},
    "cuts_only_at_max": {_CUT: "if maximising and alpha >= beta:"},
    "cuts_only_at_min": {_CUT: "if not maximising and alpha >= beta:"},
    "fresh_window": {_DOWN: "child, alpha if level else -inf, beta,"},
    "no_deep_cuts": {_DOWN: "child, *((best, inf) if maximising else (-inf, best)),"},
    "shared_window": {
        "alpha=-inf, beta=inf, level=0):": "level=0):\n    global alpha, beta\n"
        "    if level == 0:\n        alpha, beta = -inf, inf",
        _DOWN: "child,",
    },
    "latest_child": {"max(alpha, value)": "value", "min(beta, value)": "value"},
    "cuts_only_leaves": {"break": "children = [c for c in children if c.children]"},
    "tests_once": {_CUT: "if child is node.children[0] and alpha >= beta:"},
    "skips_one": {"break": "children = children[1:]"},
    "abandons_parent": {
        _CUT: "node.cut = alpha >= beta and bool(children)\n"
        "        if alpha >= beta or getattr(child, 'cut', False):"
    },
    "later_tie": {"value > best if": "value >= best if"},
    "plain_average": {_SUM: "sum(values) / len(values)"},
    "divided_again": {_SUM: _SUM + " / len(values)"},
    "chance_as_min": {_SUM: "min(values)"},
}


def written(source, replacements=None):
    for old, new in (replacements or {}).items():
        assert old in source
        source = source.replace(old, new)
    namespace = {"inf": inf}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace["search"]
