"""Programs that play: the engine, solved games, matches, tournaments, and playing against them."""
