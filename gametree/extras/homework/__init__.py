"""Assignments: from one file to notebooks, paper and course platforms, and back to marks."""
