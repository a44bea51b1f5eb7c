"""Prints every figure of docs/programming/performance.md. Name some parts to run only those."""

import importlib
import os
import platform
import sys

PARTS = ("on_a_phone", "pages", "crowd", "start_up", "durability", "years", "importing")


def main(parts):
    if unknown := set(parts) - set(PARTS):
        raise SystemExit(f"No part named {', '.join(unknown)}. There are: {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    print("| Figure | Measured | Target | Met |\n|---|---|---|---|")
    for part in parts:
        for figure, measured, target, met in importlib.import_module(
            f"{__package__}.{part}"
        ).measure():
            print(f"| {figure} | {measured} | {target} | {'yes' if met else 'NO'} |", flush=True)


main(sys.argv[1:] or PARTS)
