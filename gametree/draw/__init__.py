"""Drawing a trace: a Trace becomes a Scene, and `compose` makes Pictures of a Scene."""
