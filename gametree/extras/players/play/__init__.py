"""Playing against the computer on a board."""
