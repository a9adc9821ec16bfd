"""Finds the loops of a compiled program, for x86-64 and AArch64."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

ROUND = re.compile(r"v?aes(?:enc|dec)\w* +([xyz]mm)|aes[ed]\s+(v)")
JUMP = re.compile(r"(j\w+|b|b\.\w+|cbn?z|tbn?z)\s+(?:.*, )?([0-9a-f]+) <")
DEAD_END = re.compile(r"(ret|ud2|int3|jmp|b|br|brk|udf)(\s|$)")
PANIC = re.compile(r"(call|bl)\s.*(panic|_fail|_Unwind_Resume)")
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
    listing = output(objdump, "-dC", "--no-show-raw-insn", *syntax, program)
    names = {int(address, 16): name for address, name in re.findall(r"^([0-9a-f]+) <(.*)>:", listing, re.MULTILINE)}
    # Calls into other crates go through a table that the loader fills.
    slots = re.findall(r"^([0-9a-f]+) +R_\w+_RELATIVE +\*ABS\*\+0x(\w+)", output(objdump, "-R", program), re.MULTILINE)
    callees = {int(slot, 16): names.get(int(target, 16), "") for slot, target in slots}
    for part in listing.split("\n\n"):
        if (name := re.match(r"[0-9a-f]+ <(.*)>:", part)) and re.search(r"\tv?aes[ed]", part):
            code = []
            for address, text, slot in re.findall(r"^ *([0-9a-f]+):\t(.*?)(?: +# (\w+).*|\s+// .*)?$", part, re.MULTILINE):
                callee = f" <{callees.get(int(slot, 16))}>" if slot and CALL.match(text) else ""
                code.append((int(address, 16), text + callee))
            yield from loops_of(name[1], code)


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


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
    successors = []
    for i, (_, text) in enumerate(code):
        jump = JUMP.match(text)
        targets = [index[int(jump[2], 16)]] if jump and int(jump[2], 16) in index else []
        if i + 1 < len(code) and not DEAD_END.match(text) and not PANIC.match(text):
            targets.append(i + 1)
        successors.append(targets)
    return successors


def back_edges(successors: list[list[int]]) -> Iterator[tuple[int, int]]:
    """The jumps to an instruction on the way that led to them."""
    seen: set[int] = set()
    # A jump through a table leads to code that no other instruction names.
    for root in range(len(successors)):
        stack = [] if root in seen else [(root, iter(successors[root]))]
        on_path = {root}
        seen.add(root)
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


def short_name(function: str) -> str:
    """Without crate hashes and paths, except for the module of an entry point."""
    return re.sub(r"\b(\w+::)+(?=\w)(?!run\b)", "", re.sub(r"\[\w+\]", "", function))
