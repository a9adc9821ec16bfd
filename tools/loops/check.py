"""Holds the hot loops of `tools/downstream` to their budgets. Usage: check.py ARCHITECTURE PROGRAM

A hot loop is one with AES rounds of its own and none in a loop within it. It may have no call, no
inner loop, and only so many stores to the stack. The budgets leave a little room for the compiler.
"""

import re
import sys
from collections.abc import Iterator

from disassembly import Loop, loops, short_name

# The entry points whose kernels must have a hot loop of each register.
ENTRIES = {
    "x86_64": [("aesni::", "xmm"), ("aesni_avx::", "xmm"), ("vaes256::", "ymm"), ("vaes512::", "zmm")],
    "aarch64": [("run_armv8", "v")],
}

# Each kernel of a recommended type, and the most stores in a hot loop on xmm, ymm, zmm and Arm.
# `None` says that it is not compiled for that register.
REGISTERS = ["xmm", "ymm", "zmm", "v"]
BUDGETS: dict[str, tuple[str, list[int | None]]] = {
    "RoccaS": (r"<Pass<EditionS>>", [0, None, None, 0]),
    "RoccaS batches": (r"<Groups<RoccaS,", [None, 1, 1, None]),
    "RoccaS equal packets": (r"<Equal<RoccaS,", [None, 1, 2, None]),
    "Areion256Opp": (r"<Pass<Rounds256<false>, 32, 2>>", [32, 36, 50, 20]),
    "Areion256Opp, associated data": (r"<Absorb<Rounds256<false>, 32, 2>>", [24, 30, 22, 6]),
    "Areion256Opp batches": (r"<Groups<Areion256Opp,", [None, 50, 48, 56]),
    "Areion512Md": (r"<Compress<Rounds512<false>>>", [0, None, None, 0]),
    "Areion512Md batches": (r"<(LongMessages|ShortMessages)<Rounds512<false>>>", [28, 44, 18, 13]),
    "Areion256Dm": (r"<PermuteAll<Rounds256<false>, Hashes<32>", [24, 20, 16, 14]),
    "Areion512Dm": (r"<PermuteAll<Rounds512<false>, Hashes<64>", [16, 17, 13, 12]),
    "Haraka512R6": (r"<PermuteAll<Pi<Standard, 4, 6>, Hashes<64>", [21, 16, 28, 16]),
    "Haraka128fSimple": (r"<(Steps<true, false>|&mut Sponges<false>)>", [8, 11, 7, 8]),
}

# Each kernel that keeps packed states in 512-bit registers, and the most instructions for each round of its
# best loop. That loop must have a permutation, and hardly a store to the stack.
PACKED_STATES = {
    r"<PermuteAll<&Schedule, Buffer<false,": 2.5,
    r"<PermuteAll<&Schedule, Buffer<true,": 2.5,
    r"<PermuteAll<Pi<Standard, 2, 5>, Hashes<": 2.1,
    r"<PermuteAll<Pi<Standard, 2, 6>, Hashes<": 2.0,
    r"<PermuteAll<Pi<Standard, 4, 5>, Hashes<": 2.2,
    r"<PermuteAll<Pi<Standard, 4, 6>, Hashes<": 2.1,
    # One message is bound by latency, so the scalar instructions that select its padding are free.
    r"<Compress<Pi<Standard, 4, 5>>>": 4.2,
    r"<Absorb>": 2.2,
    r"<Packed<false>>": 2.5,
}

# No 512-bit loop of any type may store to the stack more than once in this many rounds.
ROUNDS_PER_STORE = 4
ROUNDS_PER_PACKED_STORE = 40


def has_rounds(loop: Loop) -> bool:
    return any(loop.rounds(register) for register in REGISTERS)


def faults(loop: Loop, budget: int) -> Iterator[str]:
    where = f"{short_name(loop.function)} at {loop.address:x}"
    if loop.stack_stores() > budget:
        yield f"{where}: {loop.stack_stores()} stores to the stack, over the budget of {budget}"
    if loop.calls():
        yield f"{where}: a call"
    if loop.inner:
        yield f"{where}: an inner loop"


def packed_state_faults(hot: list[Loop]) -> Iterator[str]:
    hot = [loop for loop in hot if loop.stack_stores() <= loop.rounds("zmm") // ROUNDS_PER_PACKED_STORE]
    packed = [loop for loop in hot if loop.rounds("zmm") and any(text.startswith("vpermb") for text in loop.own)]
    for kernel, budget in PACKED_STATES.items():
        found = [loop for loop in packed if re.search(kernel, short_name(loop.function))]
        if not any(len(loop.own) <= budget * loop.rounds("zmm") for loop in found):
            yield f"{kernel}: no loop on packed states within {budget} instructions for each round"


def check(architecture: str, program: str) -> Iterator[str]:
    objdump = "aarch64-linux-gnu-objdump" if architecture == "aarch64" else "objdump"
    hot = [loop for loop in loops(program, objdump) if has_rounds(loop) and not any(map(has_rounds, loop.inner))]
    for name, (kernel, budgets) in BUDGETS.items():
        found = [loop for loop in hot if re.search(kernel, short_name(loop.function))]
        for entry, register in ENTRIES[architecture]:
            wanted = budgets[REGISTERS.index(register)] is not None
            if wanted and not any(entry in loop.function and loop.rounds(register) for loop in found):
                yield f"{name}: no loop on {register} in {entry}"
        for loop in found:
            widest = max(REGISTERS, key=loop.rounds)
            yield from faults(loop, budgets[REGISTERS.index(widest)] or 0)
    for loop in hot:
        if rounds := loop.rounds("zmm"):
            yield from faults(loop, rounds // ROUNDS_PER_STORE)
    if architecture == "x86_64":
        yield from packed_state_faults(hot)
    print(f"{architecture}: checked {len(hot)} hot loops")


if __name__ == "__main__":
    sys.exit("\n".join(dict.fromkeys(check(*sys.argv[1:]))) or None)
