"""Counts the vector instructions of whole calls on AArch64, and holds them to budgets.

Usage: budgets.py QEMU PROGRAM
An AESE with the AESMC that it fuses with counts as one. Loads and stores do not count.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import aarch64

BYTES = 6144

# The most for each byte. They leave a little room for the compiler.
BUDGETS = {
    "RoccaS encrypting": 0.7,
    "RoccaS decrypting": 0.74,
    "Areion256Opp encrypting": 1.28,
    "Areion256Opp decrypting": 1.65,
    "Areion256Opp to_encrypt, 128 B each": 3.15,
    "Areion512Opp encrypting": 1.56,
    "Areion512Md digest": 3.95,
    "Areion512Md digest_many, 512 B each": 3.12,
    "Areion256Dm hash_many": 1.08,
    "Areion512Dm hash_many": 1.4,
    "Haraka512R6 hash_many": 1.72,
    "Rijndael256 encrypt_blocks": 2.43,
}
KEY, KEY_BUDGET = "Haraka128fSimple from_seed, in all", 380_000

# Areion shares an AESE between two rounds, and then cannot fuse it. A tag uses only one of the two, in
# the last round of two permutations of each packet.
SHARED_IN_VAIN = {"Areion256Opp to_encrypt, 128 B each": 2 * BYTES // 128}


@dataclass(frozen=True)
class Instruction:
    name: str
    reads: frozenset[str]
    writes: frozenset[str]
    is_access: bool


@cache
def decode(text: str) -> Instruction:
    """Only vector registers are listed, by their numbers."""
    name, _, operands = re.sub(r"[0-9a-f]+ <.*", "", text).partition(" ")
    numbers = re.findall(r"(?<![\w.#])[vqdshb](\d+)", operands)
    writes_none = name.startswith("st") or operands.startswith(("x", "w"))
    written = [] if writes_none else numbers if name.startswith("ld") else numbers[:1]
    reads_destination = re.match(r"aes[ed]$|bsl|bi[tf]$|tbx|s[lr]i$|[su]sra", name) or "[" in operands.split(",")[0]
    read = numbers if reads_destination else numbers[len(written) :]
    return Instruction(name, frozenset(read), frozenset(written), name.startswith(("ld", "st")))


def is_pair(first: Instruction, second: Instruction) -> bool:
    names = (first.name, second.name) in [("aese", "aesmc"), ("aesd", "aesimc")]
    return names and first.writes == second.reads == second.writes


def fused(trace: list[Instruction]) -> Iterator[Instruction]:
    """The trace with each pair as one instruction."""
    last = trace[0]
    for this in trace[1:]:
        if is_pair(last, this):
            last = Instruction("pair", last.reads, last.writes, False)
        else:
            yield last
            last = this


def parted(trace: list[Instruction]) -> int:
    """How many results of AESE or AESD serve only a MixColumns that does not fuse with them."""
    count = 0
    uses: dict[str, list[str]] = {}
    for this in trace:
        for register in this.reads & uses.keys():
            uses[register].append(this.name)
        for register in this.writes:
            count += uses.pop(register, []) in (["aese", "aesmc"], ["aesd", "aesimc"])
            if this.name in ("aese", "aesd"):
                uses[register] = [this.name]
    return count


def main(qemu: str, program: str) -> Iterator[str]:
    control = ["aese v0.16b, v1.16b", "eor v2.16b, v3.16b, v4.16b", "aesmc v0.16b, v0.16b", "nop"]
    assert parted(list(fused([decode(text) for text in control]))) == 1
    texts, cases = aarch64.instructions(program), [*BUDGETS, KEY]
    print("| Call | Vector instructions for each byte | Copies among them |\n|---|--:|--:|")
    for case, steps in zip(cases, aarch64.traces([qemu, program, "costs", *cases], program), strict=True):
        trace = list(fused([decode(texts[at]) for at, _ in steps]))
        vector = [this for this in trace if this.writes and not this.is_access]
        cost, budget = (len(vector), KEY_BUDGET) if case == KEY else (round(len(vector) / BYTES, 2), BUDGETS[case])
        copies = sum(this.name == "mov" for this in vector) / len(vector)
        print(f"| `{case.split()[0]}`, {case.partition(' ')[2]} | {cost} | {copies:.0%} |")
        if cost > budget:
            yield f"{case}: over the budget of {budget}"
        if (count := parted(trace)) > SHARED_IN_VAIN.get(case, 0):
            yield f"{case}: {count} rounds are parted from their MixColumns"


if __name__ == "__main__":
    sys.exit("\n".join(main(*sys.argv[1:])) or None)
