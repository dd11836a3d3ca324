"""An evaluation function as a weighted sum of features."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from gametree.extras.games.rules import Evaluation, as_number, check_evaluation
from gametree.tree.errors import GameTreeError, brief, check_choice
from gametree.tree.values import Number, exact, short


class Features:
    """A weighted sum of features, each a function of (state, player). Pass it as `evaluate=`.

    `features` is a dict of such functions by name, a list of them, or a game that has `features`.
    `weights` is a list, or a dict in which a feature left out weighs 0; by default each weighs 1.
    With `between=(low, high)`, a logistic curve squeezes the sum between those two.

    >>> import gametree as gt
    >>> evaluate = gt.Features(gt.games.TicTacToe(), {"open lines": 1, "centre": 3})
    >>> evaluate(".O./.X./...", "X")
    5
    >>> print(evaluate.explain(".O./.X./...", "X"))
    1 × 2 (open lines) + 3 × 1 (centre) = 5
    """

    def __init__(
        self,
        features: Any,
        weights: Mapping[str, Any] | Iterable[Any] | None = None,
        *,
        between: tuple[float, float] | None = None,
    ) -> None:
        self.features = _named(features)
        self.weights = _weighed(list(self.features), weights)
        self.between = None if between is None else _range(between)

    def __call__(self, state: Any, player: Any) -> Number:
        return self.squeeze(self.weigh(self.vector(state, player)))

    def vector(self, state: Any, player: Any) -> list[Number]:
        """The features of a state, before they are weighed."""
        pairs = self.features.items()
        return [as_number(f(state, player), f"The feature {name!r}", state) for name, f in pairs]

    def weigh(self, vector: list[Number]) -> Number:
        return sum(w * x for w, x in zip(self.weights.values(), vector, strict=True) if w)

    def squeeze(self, total: Number) -> Number:
        if self.between is None:
            return total
        low, high = self.between
        # This is the logistic curve, written in the form that cannot overflow.
        return low + (high - low) * (1 + math.tanh(total / 2)) / 2

    def explain(self, state: Any, player: Any) -> str:
        """The sum, written out."""
        vector = self.vector(state, player)
        pairs = zip(self.weights.items(), vector, strict=True)
        total = self.weigh(vector)
        squeezed = f", squeezed to {short(self.squeeze(total))}" if self.between else ""
        terms = _sum([(w, f"{short(x)} ({name})") for (name, w), x in pairs if w])
        return f"{terms} = {short(total)}{squeezed}"

    def __repr__(self) -> str:
        text = _sum([(weight, name) for name, weight in self.weights.items()])
        if self.between:
            text += ", squeezed between {} and {}".format(*map(short, self.between))
        return text


def _sum(terms: list[tuple[Number, str]]) -> str:
    text = " + ".join(f"{short(weight)} × {term}" for weight, term in terms)
    return text.replace("+ −", "− ") or "0"


def _named(given: Any) -> dict[str, Evaluation]:
    features = getattr(given, "features", given)
    if isinstance(features, list | tuple):
        names = [getattr(feature, "__name__", "") for feature in features]
        features = {
            name if name.isidentifier() and names.count(name) == 1 else f"feature {number}": feature
            for number, (name, feature) in enumerate(zip(names, features, strict=True), 1)
        }
    if not isinstance(features, Mapping) or not features:
        raise GameTreeError(
            f"{brief(given)} has no features. Give a dict of functions, such as "
            "{'lead': lambda state, player: …}."
        )
    for name, feature in features.items():
        try:
            check_evaluation(feature or 0)
        except GameTreeError:
            raise GameTreeError(
                f"The feature {brief(name)} must be a function of (state, player)."
            ) from None
    return {str(name): feature for name, feature in features.items()}


def _weighed(names: list[str], weights: Any) -> dict[str, Number]:
    if weights is None:
        return dict.fromkeys(names, 1)
    if isinstance(weights, Mapping):
        for name in weights:
            check_choice("weight", name, names)
        listed = [weights.get(name, 0) for name in names]
    elif not isinstance(weights, Iterable) or len(listed := list(weights)) != len(names):
        raise GameTreeError(f"weights={brief(weights)} must give one number for each of {names}.")
    return {name: _finite(weight) for name, weight in zip(names, listed, strict=True)}


def _finite(raw: Any) -> Number:
    # A float stays one: sums of exact fractions would slow a search many times over.
    number = float(raw) if isinstance(raw, float) else exact(raw)
    if not math.isfinite(number):
        raise GameTreeError(f"{brief(raw)} is not finite. Give an ordinary number.")
    return number


def _range(between: Any) -> tuple[float, float]:
    ends = [float(_finite(end)) for end in between] if isinstance(between, list | tuple) else []
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise GameTreeError(f"between={brief(between)} must be (low, high), such as (-1, 1).")
    return ends[0], ends[1]
