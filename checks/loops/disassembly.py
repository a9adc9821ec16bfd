"""Finds the loops of a compiled program, for x86-64 and AArch64."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

ROUND = re.compile(r"v?aes(?:enc|dec)\w* +([xyz]mm)|aes[ed]\s+(v)")
JUMP = re.compile(r"(j\w+|b|b\.\w+|cbn?z|tbn?z)\s+(?:.*, )?([0-9a-f]+) <")
DEAD_END = re.compile(r"(ret|ud2|int3|jmp|b|br|brk|udf)\b")
CALL = re.compile(r"(call|bl|blr)\b")
# Loads from the stack are often only constants, so the measure of spilling is the stores.
STACK_STORE = re.compile(r"(?!cmp|test|bt|call)\w+ +\w+ PTR \[rsp|push|st\w+\s.*\[(sp|x29)")


@dataclass
class Loop:
    """A natural loop. Its own instructions leave out those of the loops within it."""

    function: str
    address: int
    own: list[str]
    inner: list["Loop"]

    def rounds(self, register: str) -> int:
        """AES instructions on `xmm`, `ymm` or `zmm`, or on Arm's `v`."""
        return sum(register in found.groups() for text in self.own if (found := ROUND.match(text)))

    def stack_stores(self) -> int:
        return sum(bool(STACK_STORE.match(text)) for text in self.own)

    def calls(self) -> int:
        return sum(bool(CALL.match(text)) for text in self.own)


def loops(program: str, objdump: str) -> Iterator[Loop]:
    """The loops of every function that has an AES instruction."""
    syntax = [] if "aarch64" in objdump else ["-M", "intel"]
    command = [objdump, "-dC", "--no-show-raw-insn", *syntax, program]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for part in listing.split("\n\n"):
        if (name := re.match(r"[0-9a-f]+ <(.*)>:", part)) and re.search(r"\tv?aes[ed]", part):
            lines = re.findall(r"^ *([0-9a-f]+):\t(.*?)(?: +# .*|\s+// .*)?$", part, re.MULTILINE)
            yield from loops_of(name[1], [(int(address, 16), text) for address, text in lines])


def loops_of(function: str, code: list[tuple[int, str]]) -> list[Loop]:
    successors = control_flow(code)
    predecessors: list[list[int]] = [[] for _ in code]
    for source, targets in enumerate(successors):
        for target in targets:
            predecessors[target].append(source)

    bodies: dict[int, set[int]] = {}
    for source, header in back_edges(successors):
        body, pending = bodies.setdefault(header, {header}), [source]
        while pending:
            if (at := pending.pop()) not in body:
                body.add(at)
                pending += predecessors[at]

    found: dict[int, Loop] = {}
    for header, body in sorted(bodies.items(), key=lambda item: len(item[1])):
        inner = [other for other in found if other in body]
        own = body.difference(*(bodies[other] for other in inner))
        texts = [code[at][1] for at in sorted(own)]
        found[header] = Loop(function, code[header][0], texts, [found[other] for other in inner])
    return sorted(found.values(), key=lambda loop: loop.address)


def control_flow(code: list[tuple[int, str]]) -> list[list[int]]:
    """The instructions that may follow each one."""
    index = {address: i for i, (address, _) in enumerate(code)}
    last_return = max((i for i, (_, text) in enumerate(code) if text.startswith("ret")), default=0)
    successors = []
    for i, (_, text) in enumerate(code):
        jump = JUMP.match(text)
        targets = [index[int(jump[2], 16)]] if jump and int(jump[2], 16) in index else []
        # The compiler puts the calls that panic, and so never return, after the last return.
        panics = CALL.match(text) and i > last_return
        if i + 1 < len(code) and not DEAD_END.match(text.replace("b.", "b_")) and not panics:
            targets.append(i + 1)
        successors.append(targets)
    return successors


def back_edges(successors: list[list[int]]) -> Iterator[tuple[int, int]]:
    """The jumps to an instruction on the way that led to them."""
    seen, on_path = {0}, {0}
    stack = [(0, iter(successors[0]))]
    while stack:
        source, targets = stack[-1]
        target = next(targets, None)
        if target is None:
            on_path.remove(stack.pop()[0])
        elif target in on_path:
            yield source, target
        elif target not in seen:
            seen.add(target)
            on_path.add(target)
            stack.append((target, iter(successors[target])))
