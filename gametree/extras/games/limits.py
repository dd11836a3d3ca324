"""How long a game may go on."""

MAX_PLIES = 1_000  # a game that lasts longer is called a draw
