"""Traces on x86-64, from the registers that the program writes as it steps through itself."""

import re
import struct
import subprocess
from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter

from listing import listing

REGISTERS = "r8 r9 r10 r11 r12 r13 r14 r15 rdi rsi rbp rbx rdx rax rcx rsp rip".split()
RECORD = struct.Struct(f"<{len(REGISTERS)}Q")


def instructions(program: str) -> dict[int, str]:
    return listing(("objdump", "-Mintel"), program)


@cache
def address_registers(text: str) -> Callable[[tuple[int, ...]], object]:
    assert not re.match(r"vp?(gather|scatter|maskmov)", text), f"a vector decides the addresses of {text}"
    inside = [] if re.search(r"\b(lea|nop)\b", text) else re.findall(r"\[(.*?)\]", text)
    return itemgetter(*map(REGISTERS.index, ["rsp", *re.findall(r"\br\w+", " ".join(inside))]))


def traces(command: list[str], program: str) -> Iterator[list[tuple[int, int]]]:
    """For each marked call: the address of each instruction, and a hash of the addresses that it uses."""
    texts = instructions(program)
    steps: list[tuple[int, int]] = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.stdout and (block := process.stdout.read(RECORD.size << 12)):
            for registers in RECORD.iter_unpack(block):
                if at := registers[-1]:
                    steps.append((at, hash(address_registers(texts[at])(registers))))
                else:
                    yield steps
                    steps = []
    assert process.returncode == 0, command
