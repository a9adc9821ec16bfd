"""Checks that different secrets give the same instructions, on the same addresses.

Usage: same.py AES_BACKEND SWIFFTX_BACKEND [EMULATOR...] PROGRAM
"""

import re
import sys
from itertools import zip_longest

import aarch64
import x86_64

# What shows that a trace has run on the backend.
ROUNDS = {"armv8": r"aese", "vaes256": r"vaesenc ymm", "vaes512": r"vaesenc zmm"}


def main(aes: str, swifftx: str, *command: str) -> str | None:
    architecture, program = aarch64 if aes == "armv8" else x86_64, command[-1]
    texts = architecture.instructions(program)

    def compare(mode: str) -> tuple[list[tuple[int, int]], int | None]:
        """The first trace, and the first instruction at which another differs."""
        first, *others = architecture.traces([*command, mode, aes, swifftx], program)
        assert len(others) == 2
        return first, next(((a or b)[0] for other in others for a, b in zip_longest(first, other) if a != b), None)

    for control in ["branch", "index"]:
        if compare(control)[1] is None:
            return f"the leaky control ({control}) was not caught"
    steps, at = compare("secrets")
    if at is not None:
        return f"{aes}: the traces differ at {at:x}: {texts[at]}"
    is_round = {at for at, text in texts.items() if re.match(ROUNDS[aes], text)}
    rounds = sum(at in is_round for at, _ in steps)
    print(f"{aes} and {swifftx}: three equal traces of {len(steps)} instructions, with {rounds} of `{ROUNDS[aes]}`")
    return None if rounds > 1000 else "the backend has not run"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
