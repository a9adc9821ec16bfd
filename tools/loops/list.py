"""Lists the AES loops of a program: their rounds, stores to the stack, instruction mix and cycles."""

import argparse
import re
import subprocess
from collections import Counter

from disassembly import Loop, loops, short_name


def modelled_cycles(loop: Loop, mca: str, cpu: str) -> float:
    straight = [text for text in loop.own if "<" not in text and "nop" not in text]
    arm = loop.rounds("v") > 0
    source = "\n".join(straight if arm else [".intel_syntax noprefix", *straight])
    # The model's parser does not know objdump's spelling of a broadcast.
    source = re.sub(r"(([xyz])mm.*,)\w+ BCST", r"\1\2mmword ptr", source)
    command = [mca, f"-mcpu={cpu}", *(["-mtriple=aarch64", "-mattr=+aes"] if arm else [])]
    report = subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("register", choices=["xmm", "ymm", "zmm", "v"], help="of the AES instructions")
    parser.add_argument("function", nargs="?", default="", help="a pattern for the function's name")
    parser.add_argument("--cpu", action="append", default=[], help="also model each loop, as on znver5")
    parser.add_argument("--mca", default="llvm-mca")
    parser.add_argument("--least", type=int, default=6, help="the fewest rounds of a loop to list")
    parser.add_argument("--code", action="store_true", help="print the instructions too")
    arguments = parser.parse_args()
    objdump = "aarch64-linux-gnu-objdump" if arguments.register == "v" else "objdump"
    function = None
    for loop in loops(arguments.program, objdump):
        rounds = loop.rounds(arguments.register)
        if rounds < arguments.least or not re.search(arguments.function, loop.function):
            continue
        if loop.function != function:
            function = loop.function
            print(short_name(function))
        cycles = "".join(f" {cpu}={modelled_cycles(loop, arguments.mca, cpu):.1f}" for cpu in arguments.cpu)
        counts = f"rounds={rounds} stores={loop.stack_stores()} calls={loop.calls()} inner={len(loop.inner)}"
        mix = Counter(text.split()[0] for text in loop.own).most_common(8)
        print(f"  {loop.address:x} {counts} size={len(loop.own)}{cycles}:", ", ".join(f"{n} {name}" for name, n in mix))
        if arguments.code:
            print(*(f"      {text.split(' <')[0]}" for text in loop.own), sep="\n")


if __name__ == "__main__":
    main()
