"""How long a Monte Carlo search may be."""

MAX_ITERATIONS = 2_000_000  # they take about a gigabyte
MAX_STEPPED = 200  # a longer search is shown in jumps
