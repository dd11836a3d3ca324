"""Game trees: their values, the graph, building one from lists, and the examples."""
