"""The instructions of a static program, by address."""

import re
import subprocess
from functools import cache


@cache
def listing(objdump: tuple[str, ...], program: str) -> dict[int, str]:
    command = [*objdump, "-d", "--no-show-raw-insn", program]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = re.findall(r"^ *([0-9a-f]+):\t(.*?)(?:\s+// .*)?$", text, re.MULTILINE)
    return {int(at, 16): " ".join(line.split()) for at, line in lines}
