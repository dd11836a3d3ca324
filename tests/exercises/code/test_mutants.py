"""Right programs, each changed in many small ways: all that then behave wrongly must fail."""

import ast
import inspect
import random
from functools import cache
from math import inf, isclose

import pytest

import student_code
from gametree.exercises.code.judge import Task, judges_for
from gametree.exercises.code.parameters import calls_of
from gametree.exercises.code.trees import trials_for


def source_of(*functions):
    return "\n".join(map(inspect.getsource, functions)) + f"\nsearch = {functions[0].__name__}"


PROGRAMS = {
    "one function": (source_of(student_code.one_function), (-inf, inf)),
    "two functions": (source_of(student_code.max_value, student_code.min_value), (-inf, inf)),
    "negamax": (source_of(student_code.negamax), (-inf, inf, 1)),
    "expectiminimax": (student_code.EXPECTIMINIMAX, ()),
}
PAIRS = ["alpha beta", "a b", "max min", "max_value min_value", "best value", "v reply", "sum max"]
SWAPS = [*(pair.split() for pair in PAIRS), ["best", "alpha"], ["v", "a"], ["v", "b"]]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq]
CONDITIONS = ["child.children", "node.children[0] is child", "len(node.children) > 2"]
CONDITIONS += ["node.kind == 'max'", "child.kind == 'leaf' and child.value > 0"]


def changes(node):
    """The texts that could stand in place of one part of a program."""
    match node:
        case ast.Name(id="inf"):
            return ["0", "100"]
        case ast.Name(id=name, ctx=ast.Load()):
            return [pair[pair[0] == name] for pair in SWAPS if name in pair]
        case ast.Attribute(attr="children"):
            return [f"{ast.unparse(node)}[{part}]" for part in (":2", ":3", ":4", "1:")]
        case ast.Attribute(attr="value"):
            return [f"{ast.unparse(node)} and {f}({ast.unparse(node)})" for f in ("abs", "int")]
        case ast.UnaryOp():
            return [ast.unparse(node.operand)]
        case ast.Break():
            both = [*CONDITIONS, *(f"not ({condition})" for condition in CONDITIONS)]
            return ["pass", *(f"if {condition}: break" for condition in both)]
        case ast.Compare(ops=[op]) if type(op) in COMPARISONS[:4]:
            others = (ast.Compare(node.left, [kind()], node.comparators) for kind in COMPARISONS)
            off_by_one = (f"{ast.unparse(node)} {sign} 1" for sign in "+-")
            return [*map(ast.unparse, others), *off_by_one]
    return []


def mutants(source):
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        for new in changes(node):
            line = lines[node.lineno - 1]
            new = f"({new})" if isinstance(node, ast.expr) else new
            line = line[: node.col_offset] + new + line[node.end_col_offset :]
            yield (
                f"{node.lineno}: {line}",
                "\n".join([*lines[: node.lineno - 1], line, *lines[node.lineno :]]),
            )


class Node:
    """A random tree that owes nothing to the package. No two leaves are equal, but for `ties`."""

    def __init__(self, lot, kinds, depth, numbers, read, probability=None):
        is_leaf = not depth or (lot.random() < 0.15 and probability is not None)
        self.kind, self.probability, self.read = "leaf" if is_leaf else kinds[0], probability, read
        count = 0 if is_leaf else lot.randint(2, 5 if depth < 3 else 3)
        weights = [lot.randint(1, 4) for _ in range(count)]
        below = [*kinds[1:], kinds[0]], depth - 1, numbers, read
        self.children = [Node(lot, *below, weight / sum(weights)) for weight in weights]
        self.number = next(numbers) if is_leaf else None

    @property
    def value(self):
        if self.kind == "leaf":
            self.read.setdefault(self)
        return self.number


@cache
def cases(has_chance):
    lot, found = random.Random(0), []
    right = student_code.written(PROGRAMS["expectiminimax"][0])
    for number in range(150):
        ties, kinds = number % 3 == 0, ["max", "chance", "min"] if has_chance else ["max", "min"]
        numbers = lot.choices(range(4), k=999) if ties else lot.sample(range(-999, 999), 999)
        root = Node(lot, kinds, 1 + number // 30, (n / 4 for n in numbers), {})
        worths = {child: right(child) for child in root.children}
        root.read.clear()
        student_code.one_function(root)
        found.append((root, worths, None if ties or has_chance else list(root.read)))
    return found


def errs(search, arguments):
    for root, worths, reads in cases(not arguments):
        root.read.clear()
        try:
            value = result = search(root, *arguments)
            value = result[0] if isinstance(result, tuple) else value
            is_right = isclose(value, max(worths.values()), abs_tol=1e-9)
            is_right &= value is result or worths[result[1]] == value
        except Exception:
            return True
        if not is_right or reads not in (None, list(root.read)):
            return True
    return False


def passes(search, algorithm):
    """As check_code judges, but no further than the first tree that no judge passes."""
    call, judges = calls_of(search)[0], None
    for trial in trials_for(algorithm == "expectiminimax"):
        run = call.run(trial)
        judges = judges or judges_for(Task(algorithm, None, None), [run])
        if not (judges := [judge for judge in judges if judge.fault(run) == "none"]):
            return False
    return True


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_mutant_that_goes_wrong_fails(program):
    source, arguments = PROGRAMS[program]
    algorithm = "alphabeta" if arguments else "expectiminimax"
    assert passes(right := student_code.written(source), algorithm) and not errs(right, arguments)
    made = {line: student_code.written(text) for line, text in mutants(source)}
    wrong = {line: search for line, search in made.items() if errs(search, arguments)}
    assert len(wrong) > 10
    assert [line for line, search in wrong.items() if passes(search, algorithm)] == []
