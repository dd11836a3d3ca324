"""Fast search, solving and learning on games too big to draw."""
