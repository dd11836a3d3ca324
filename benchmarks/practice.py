"""How often one fixed answer is right on the site's Practise page. It should be half at most.

Run it with `python benchmarks/practice.py`.
"""

from collections import Counter

from gametree.extras.site.practise import KINDS, SIZES, pose

SEEDS = range(40)
RULES = [{"ties": "prune", "order": "left"}, {"ties": "keep", "order": "right"}]


def fixed_answers(size, rules):
    """For each fixed answer, the number of seeds for which it is right."""
    right = Counter()
    for seed in SEEDS:
        right[pose(KINDS["next_step"], size, seed, rules)[0].answer] += 1
        question, _ = pose(KINDS["reorder"], size, seed, rules)
        tree = question.tree
        inner = set(tree) - set(tree.leaves)
        for name, nodes in {"no move": [], "mirror the top": [tree.root], "mirror": inner}.items():
            order = {node: tree.children(node)[::-1] for node in nodes}
            right[name] += question.mark(order).correct
    return right


if __name__ == "__main__":
    for size in SIZES:
        for rules in RULES:
            ((answer, count),) = fixed_answers(size, rules).most_common(1)
            print(f"{size:6} {rules}: {answer!r} is right for {count} of {len(SEEDS)} seeds")
