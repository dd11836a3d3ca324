"""Every state of a game at once: its solution, policies, matches and learning."""
