"""Usage: lost.py OLD NEW. Prints the lines of one list of an API that another no longer promises."""

import sys
from pathlib import Path


def promise(line: str) -> tuple[str, set[str]]:
    """An item, and the bounds that it needs. Private fields are no part of it."""
    item, _, bounds = line.removesuffix("(_)").partition(" where ")
    return item, set(bounds.split(", ")) - {""}


def is_kept(line: str, new: list[tuple[str, set[str]]]) -> bool:
    item, bounds = promise(line)
    # Users may rely on a trait's bounds, but only an `impl` or a function gains from having fewer.
    may_loosen = item.startswith(("impl", "pub fn"))
    return any(item == other and (needs <= bounds if may_loosen else needs == bounds) for other, needs in new)


if __name__ == "__main__":
    old, new = (Path(name).read_text().splitlines() for name in sys.argv[1:])
    promises = [promise(line) for line in new]
    print(*(line for line in old if not is_kept(line, promises)), sep="\n")
