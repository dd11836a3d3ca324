"""Monte Carlo tree search: the algorithm, its trace, its pictures and its questions."""

from gametree.extras.mcts import scene  # noqa: F401  # it tells the core how to draw this search
