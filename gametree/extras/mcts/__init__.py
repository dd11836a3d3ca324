"""Monte Carlo tree search: the algorithm, its trace, its pictures and its questions."""
