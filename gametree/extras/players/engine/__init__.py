"""A fast search of games too big to draw. Each technique is one module; start at alphabeta.py."""
