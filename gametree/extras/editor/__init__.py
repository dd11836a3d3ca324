"""Editing a tree and its search in the stepper."""
