"""The forms that a tree comes in. Each reader fills in a `Draft`."""
