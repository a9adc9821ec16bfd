"""Prints what each crate costs a small program: its build, and its speed and size in each profile."""

import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

# The most CPU time of a cold build, as a multiple of that of `aes-gcm`.
BUILD_GOALS = {"rocca": 4.0, "areion": 4.0, "haraka": 3.5, "sphincs-haraka": 5.0}
SLOWDOWN_GOAL = 2.0
# Kernels are inlined at every opt-level, so `s` saves little or nothing.
SIZE_GOAL = 1.05

PROFILES = {
    "release": ["--release"],
    "s": ["--release", "--config", 'profile.release.opt-level="s"'],
    "z": ["--release", "--config", 'profile.release.opt-level="z"'],
    "dev": ["--config", 'profile.dev.package."*".opt-level=3'],
}


@dataclass
class Build:
    cpu_seconds: float
    code_bytes: int
    nanoseconds: dict[str, int]


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE, text=True, check=True).stdout


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(crate: str, profile: str, folder: str) -> Build:
    """Only the release builds are cold, since only their time counts."""
    target = Path(folder, crate if profile == "release" else profile)
    before = children_seconds()
    output("cargo", "build", "-q", "-p", "program", "--features", crate, "--target-dir", target, *PROFILES[profile])
    seconds = children_seconds() - before
    program = target / ("debug" if profile == "dev" else "release") / "program"
    times = dict(line.split("\t") for line in output(program).splitlines())
    code = int(output("size", program).splitlines()[1].split()[0])
    return Build(seconds, code, {call: int(time) for call, time in times.items()})


def expect(met: bool, goal: str) -> None:
    if not met:
        print(f"missed: {goal}", file=sys.stderr)


def main() -> None:
    os.environ["CARGO_INCREMENTAL"] = "0"
    output("cargo", "fetch", "-q")
    with tempfile.TemporaryDirectory() as folder:
        peer = build("aes-gcm", "release", folder).cpu_seconds
        crates = sys.argv[1:] or BUILD_GOALS
        builds = {crate: {profile: build(crate, profile, folder) for profile in PROFILES} for crate in crates}

    print(f"\n## Builds\n\n### A cold release build of a small program; on `aes-gcm` it takes {peer:.1f} CPU seconds\n")
    print("| Crate | CPU seconds | Against `aes-gcm` | Code, KiB | At `s` | At `z` |\n|---|--:|--:|--:|--:|--:|")
    for crate, each in builds.items():
        seconds, sizes = each["release"].cpu_seconds, [each[profile].code_bytes for profile in ("release", "s", "z")]
        print(f"| `{crate}` | {seconds:.1f} | **{seconds / peer:.2f}** |", *(f"{size // 1024} |" for size in sizes))
        expect(seconds / peer <= BUILD_GOALS[crate], f"the build time of {crate}")
        expect(sizes[1] <= SIZE_GOAL * sizes[0], f"the size of {crate}")

    print("\n### Run time as a multiple of that with `--release`\n")
    print("| Call | opt-level `s` | opt-level `z` | dev, with dependencies at opt-level 3 |\n|---|--:|--:|--:|")
    for each in builds.values():
        for call, release in each["release"].nanoseconds.items():
            s, z, dev = (each[profile].nanoseconds[call] / release for profile in ("s", "z", "dev"))
            print(f"| {call} | {s:.2f} | {z:.2f} | {dev:.2f} |")
            # The caller's own unoptimized code builds the packets, and takes longer than short ones do.
            expect(max(s, 0 if "1500 B" in call else dev) <= SLOWDOWN_GOAL, f"the run time of {call}")


if __name__ == "__main__":
    main()
