"""Matches and tournaments between players."""
