"""Searching a tree, and the trace that a search leaves. Start with minimax.py."""
