"""Traces on AArch64, from the registers that QEMU logs before each instruction."""

import re
import subprocess
from collections.abc import Iterator

from listing import listing

MARK = "hint #0x7f"
# Without SVE, with which the C library would copy memory.
OPTIONS = "-cpu cortex-a72 -one-insn-per-tb -d cpu,nochain -D /dev/stdout".split()


def instructions(program: str) -> dict[int, str]:
    return listing(("aarch64-linux-gnu-objdump",), program)


def states(command: list[str]) -> Iterator[bytes]:
    with subprocess.Popen([command[0], *OPTIONS, *command[1:]], stdout=subprocess.PIPE) as qemu:
        rest = b""
        while qemu.stdout and (block := qemu.stdout.read(1 << 20)):
            *whole, rest = (rest + block).split(b" PC=")
            yield from filter(None, whole)
    assert qemu.returncode == 0, command


def address_digits(text: str, state: bytes) -> list[slice]:
    """Where a state shows the base and index registers of this instruction."""
    inside = re.search(r", \[(.*?)\]", text)
    found = []
    for name in re.findall(r"\b(?:[xw]\d+|sp)\b", inside[1] if inside else ""):
        label = b"SP=" if name == "sp" else b"X%02d=" % int(name[1:])
        start = state.index(label) + len(label)
        found.append(slice(start + 8 * name.startswith("w"), start + 16))
    return found


def traces(command: list[str], program: str) -> Iterator[list[tuple[int, int]]]:
    """For each marked call: the address of each instruction, and a hash of the addresses that it uses."""
    texts = instructions(program)
    known: dict[bytes, tuple[int, list[slice], bool]] = {}
    steps: list[tuple[int, int]] | None = None
    for state in states(command):
        if (key := state[:16]) not in known:
            at = int(key, 16)
            # QEMU's own code, such as the vDSO, is in no listing.
            text = texts[at] if steps is not None else texts.get(at, "")
            known[key] = at, address_digits(text, state), text == MARK
        at, digits, is_mark = known[key]
        if is_mark:
            if steps is not None:
                yield steps
            steps = [] if steps is None else None
        elif steps is not None:
            steps.append((at, hash(tuple([state[part] for part in digits])) if digits else 0))
