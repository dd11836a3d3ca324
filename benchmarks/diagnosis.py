"""Marking and diagnosis on random trees: python benchmarks/diagnosis.py [TREES]

On each tree, under a random convention, it gives every question its right answers, some wrong
ones, and the answer of each known mistake. It then slips on one leaf, and counts how often that
is taken for a known mistake. Right answers are worked out here, by a search of its own. The
mistakes' answers come from the package, and tests/exercises/test_diagnosis.py checks those.
"""

import random
import sys
from collections import Counter
from fractions import Fraction
from functools import partial
from math import inf

import gametree as gt
from gametree.exercises.mistakes import MISTAKES
from gametree.exercises.plain_tree import nodes_of

BIG = 16
SHAPES = [(3, 3), (2, 2, 2), (3, 2, 2), (2, 3, 3), (3, 3, 3), (2, 2, 2, 2), "ragged", "chance"]


def random_lists(rng, shape):
    if shape == "ragged":
        return [ragged(rng, 3) for _ in range(rng.randint(2, 3))]
    return [random_lists(rng, shape[1:]) for _ in range(shape[0])] if shape else rng.randint(-5, 15)


def ragged(rng, depth):
    if not depth or rng.random() < 0.25:
        return rng.randint(-3, 9)
    return [ragged(rng, depth - 1) for _ in range(rng.randint(1, 3))]


def random_tree(rng, shape):
    if shape != "chance":
        return gt.build(random_lists(rng, shape))
    tree = gt.build(random_lists(rng, (2, 2, 2)), levels=["max", "chance", "min"])
    return tree.edit("D", probability="1/4").edit("F", probability=rng.choice(["1/3", "9/10"]))


def true_values(tree, node=None, values=None):
    node, values = node or tree.root, {} if values is None else values
    below = [true_values(tree, child, values)[child] for child in tree.children(node)]
    kind = tree.nodes[node]["kind"]
    if kind == "chance":
        chances = [edge["probability"] for edge in tree[node].values()]
        values[node] = sum(Fraction(p) * v for p, v in zip(chances, below, strict=True))
    else:
        values[node] = {"max": max, "min": min}[kind](below) if below else tree.nodes[node]["value"]
    return values


def textbook(tree, ties, order):
    """The leaves read, and each inner node's window on entry."""
    read, windows = [], {}

    def search(node, alpha, beta):
        if not tree.children(node):
            read.append(node)
            return tree.nodes[node]["value"]
        windows[node], seen = (alpha, beta), []
        is_max = tree.nodes[node]["kind"] == "max"
        for child in tree.children(node)[:: 1 if order == "left" else -1]:
            seen.append(search(child, alpha, beta))
            alpha, beta = (max(alpha, *seen), beta) if is_max else (alpha, min(beta, *seen))
            if alpha > beta or (alpha == beta and ties == "prune"):
                break
        return max(seen) if is_max else min(seen)

    search(tree.root, -inf, inf)
    return read, windows


class Tally(Counter):
    def judge(self, question, answer, is_right):
        feedback = question.check(answer)
        kind = "right answers" if is_right else "wrong answers"
        self[kind] += 1
        is_sound = (feedback.score == 1) == is_right and 0 <= feedback.score <= 1
        self[f"{kind} marked wrongly"] += feedback.correct != is_right or not is_sound
        return feedback

    def mistake(self, name, question, answer, is_right):
        feedback = self.judge(question, answer, is_right)
        if not is_right:
            self["mistakes shown"] += 1
            self[f"shown: {name}"] += 1
            self["mistakes not named"] += name not in feedback.mistakes

    def slip(self, kind, question, answer):
        is_named = bool(self.judge(question, answer, False).mistakes)
        # On a small tree there are few answers to give, so more of them coincide.
        is_big = len(question.tree.leaves) >= BIG
        for each in [kind, f"{kind}, {BIG} leaves or more"] if is_big else [kind]:
            self[f"slips in {each}"] += 1
            self[f"slips in {each} named"] += is_named


def try_values(tally, rng, tree, ask):
    value, values, move = ask("value"), ask("values"), ask("best_move")
    truth = true_values(tree)
    inner = {node: v for node, v in truth.items() if tree.children(node)}
    root = truth[tree.root]
    tally.judge(value, root, True)
    tally.judge(value, root + 1, False)
    tally.judge(values, inner, True)
    for child in tree.children(tree.root):
        tally.judge(move, child, truth[child] == root)
    top = nodes_of(tree, value.settings)
    for name, mistake in MISTAKES.items():
        if mistake.applies(value.settings):
            run = mistake.run(top, value.settings)
            written = {node: run.returned[node] for node in inner}
            tally.judge(value, run.value, run.value == root)
            tally.mistake(name, values, written, written == inner)
    misread = true_values(tree.edit(rng.choice(tree.leaves), value=rng.randint(-5, 15)))
    if (written := {node: misread[node] for node in inner}) != inner:
        tally.slip("values", values, written)
    if misread[tree.root] != root:
        tally.slip("value", value, misread[tree.root])


def try_pruning(tally, rng, tree, ask, ties, order):
    pruned, sequence, value = map(ask, ["pruned", "order", "value"])
    move = ask("best_move", algorithm="alphabeta")
    read, windows = textbook(tree, ties, order)
    cut, truth = set(tree.leaves) - set(read), true_values(tree)
    node = rng.choice(list(windows))
    window = ask("window", node=node)
    branches = [n for n in tree if n not in windows and n not in read]
    tally.judge(pruned, cut, True)
    tally.judge(pruned, [n for n in branches if next(tree.predecessors(n)) in windows], True)
    tally.judge(sequence, read, True)
    tally.judge(sequence, read[::-1], False)
    tally.judge(window, windows[node], True)
    tally.judge(window, windows[node][::-1], len(set(windows[node])) == 1)
    top, root = nodes_of(tree, pruned.settings), truth[tree.root]
    for name, mistake in MISTAKES.items():
        if not mistake.applies(pruned.settings):
            continue
        run = mistake.run(top, pruned.settings)
        if run.pruned != cut:
            tally.mistake(name, pruned, run.pruned, False)
        if run.evaluated not in (read, []):
            tally.mistake(name, sequence, run.evaluated, False)
        if run.value != root:
            tally.judge(value, run.value, False)
        if run.best_child and truth[run.best_child] != root:
            if name == "later_tie":  # no other mistake is named on a move alone
                tally.mistake(name, move, run.best_child, False)
            else:
                tally.judge(move, run.best_child, False)
        if run.entered.get(node, windows[node]) != windows[node]:
            tally.mistake(name, window, run.entered[node], False)
    bound = ask("bound", node=node)
    bare = bound.trace.returned[node]
    tally.mistake("bound_as_value", bound, bare, _is_fixed(tree, node, cut))
    tally.slip("pruned", pruned, cut ^ {rng.choice(tree.leaves)})


def _is_fixed(tree, node, cut):
    """Is a node's value the same whatever the pruned leaves hold?"""
    ends = set()
    for extreme in (-inf, inf):
        changed = tree.copy()
        for leaf in cut:
            changed.nodes[leaf]["value"] = extreme
        ends.add(true_values(changed, node)[node])
    return len(ends) == 1


def measure(trees):
    tally = Tally()
    for seed in range(trees):
        rng = random.Random(seed)
        shape = SHAPES[seed % len(SHAPES)]
        tree = random_tree(rng, shape)
        ties, order = rng.choice(["prune", "keep"]), rng.choice(["left", "right"])
        ask = partial(gt.exercise, tree, ties=ties, order=order, save=False)
        try_values(tally, rng, tree, ask)
        if shape != "chance":
            try_pruning(tally, rng, tree, ask, ties, order)
    return tally


def main():
    trees = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    tally = measure(trees)
    print(f"{trees:,} trees")
    for kind in ("right answers", "wrong answers"):
        print(
            f"{kind}: {tally[kind]:,}, of which marked wrongly: {tally[f'{kind} marked wrongly']}"
        )
    print(f"mistakes shown: {tally['mistakes shown']:,}, not named: {tally['mistakes not named']}")
    rarest = min(MISTAKES, key=lambda name: tally[f"shown: {name}"])
    print(f"the rarest, {rarest}, showed {tally[f'shown: {rarest}']} times")
    for kind in ("pruned", f"pruned, {BIG} leaves or more", "values", "value"):
        slips, named = tally[f"slips in {kind}"], tally[f"slips in {kind} named"]
        share = f"{named} of {slips} ({named / max(slips, 1):.1%})"
        print(f"one-leaf slips in {kind} taken for a known mistake: {share}")


if __name__ == "__main__":
    main()
