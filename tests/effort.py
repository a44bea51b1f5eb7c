"""How hard the random, raced and killed tests try."""

import os


def rounds(short):
    """`make soak` multiplies it."""
    return short * int(os.environ.get("SOAK", "1"))
