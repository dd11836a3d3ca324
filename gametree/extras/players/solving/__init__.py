"""Solving a game: the value of every state, and the table that shows it."""
