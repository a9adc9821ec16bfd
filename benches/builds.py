"""Prints what each crate costs a small program: its build, and its speed and size in each profile."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CRATES = ("rocca", "areion", "haraka", "sphincs-haraka")
TIMED = ("unoptimized", "dev", "release")
# These have one purpose each, so only their run time counts.
OTHERS = ("rijndael256", "swifftx")

PROFILES = {
    "release": ["--release"],
    "s": ["--release", "--config", 'profile.release.opt-level="s"'],
    "z": ["--release", "--config", 'profile.release.opt-level="z"'],
    "unoptimized": [],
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


def seconds_to_build(crate: str, profile: str, target: Path, cold: bool) -> float:
    if cold:
        shutil.rmtree(target, ignore_errors=True)
    before = children_seconds()
    output("cargo", "build", "-q", "-p", "program", "--features", crate, "--target-dir", target, *PROFILES[profile])
    return children_seconds() - before


def build(crate: str, profile: str, folder: str) -> Build:
    """Only the builds whose time counts are cold. A single one can take a fifth longer, so the best of two counts."""
    target = Path(folder, profile)
    if profile in TIMED and crate not in OTHERS:
        seconds = min(seconds_to_build(crate, profile, target, cold=True) for _ in range(2))
    else:
        seconds = seconds_to_build(crate, profile, target, cold=False)
    if profile == "unoptimized":
        return Build(seconds, 0, {})
    program = target / ("debug" if profile == "dev" else "release") / "program"
    times = dict(line.split("\t") for line in output(program).splitlines())
    code = int(output("size", program).splitlines()[1].split()[0])
    return Build(seconds, code, {call: int(time) for call, time in times.items()})


def main() -> None:
    os.environ["CARGO_INCREMENTAL"] = "0"
    output("cargo", "fetch", "-q")
    with tempfile.TemporaryDirectory() as folder:
        peer = [build("aes-gcm", profile, folder).cpu_seconds for profile in TIMED]
        crates = sys.argv[1:] or [*CRATES, *OTHERS]
        builds = {crate: {profile: build(crate, profile, folder) for profile in PROFILES} for crate in crates}

    print("\n## Builds\n\n### The best of two cold builds of a small program: CPU seconds, and as a multiple of those of `aes-gcm`\n")
    print("| Crate | Dev | Dev, with dependencies at opt-level 3 | Release | Code, KiB | At `s` | At `z` |")
    print("|---|--:|--:|--:|--:|--:|--:|\n| `aes-gcm` |", *(f"{seconds:.1f} |" for seconds in peer), "| | |")
    for crate in filter(builds.__contains__, CRATES):
        cells = []
        for profile, theirs in zip(TIMED, peer):
            ours = builds[crate][profile].cpu_seconds
            cells.append(f"{ours:.1f}, **{ours / theirs:.2f}** |")
        sizes = [builds[crate][profile].code_bytes for profile in ("release", "s", "z")]
        print(f"| `{crate}` |", *cells, *(f"{size // 1024} |" for size in sizes))

    print("\n### Run time as a multiple of that with `--release`\n")
    print("| Call | opt-level `s` | opt-level `z` | dev, with dependencies at opt-level 3 |\n|---|--:|--:|--:|")
    for each in builds.values():
        for call, release in each["release"].nanoseconds.items():
            s, z, dev = (each[profile].nanoseconds[call] / release for profile in ("s", "z", "dev"))
            print(f"| {call} | {s:.2f} | {z:.2f} | {dev:.2f} |")


if __name__ == "__main__":
    main()
