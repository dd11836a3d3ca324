"""Policies: the forms that they take, what they are worth, and how to learn one."""
