"""Draws docs/charts/*.svg from the page of docs/results that the argument names. Needs matplotlib."""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent.parent / "docs"
AEADS = ["RoccaS", "Areion256Opp", "ipsec-mb AES-256-GCM", "aws-lc-rs AES-256-GCM", "AEGIS-256X2", "AEGIS-256X4", "AEGIS-128X4"]

# File name: title, then the rows to draw from each table. Ours are solid, peers dashed.
# Colours follow the order, so charts that start with the same rows agree.
CHARTS: dict[str, tuple[str, dict[str, list[str]]]] = {
    "encryption": (
        "Authenticated encryption",
        {"Encryption": [*AEADS, "hiae, native build"], "Batches of packets": ["encrypt_batch"]},
    ),
    "decryption": ("Authenticated decryption, with a copy of the ciphertext", {"Decryption": AEADS}),
    "hashing": (
        "Hashing",
        {
            "Hashing": ["Areion512Md", "Simpira512Md", "sha2 SHA-256", "blake3"],
            "Batches of messages": ["digest_many", "ipsec-mb SHA-256, in lanes"],
        },
    ),
}
OURS = ("Rocca", "Areion", "Simpira")
LABELS = {"encrypt_batch": "RoccaS, batches of 16", "digest_many": "Areion512Md, batches of 64"}


def speeds(results: str, table: str, name: str) -> dict[int, float]:
    """GB/s by message size, from the first table of that title."""
    body = results.split(f"### {table}\n")[1].split("###")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in body.splitlines() if line.startswith("|")]
    times = next(row for row in rows if row[0] == name)
    points: dict[int, float] = {}
    for label, nanoseconds in zip(rows[0], times):
        if match := re.fullmatch(r"(\d+) (B|KiB)", label):
            size = int(match[1]) * (1024 if match[2] == "KiB" else 1)
            points[size] = size / float(nanoseconds)
    return points


def main() -> None:
    results = Path(sys.argv[1]).read_text()
    cpu = results.splitlines()[0].removeprefix("# Results on ")
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "charts"})
    (DOCS / "charts").mkdir(exist_ok=True)
    for file, (title, tables) in CHARTS.items():
        figure, axes = plt.subplots(figsize=(7.5, 3.8), layout="constrained")
        for table, names in tables.items():
            for name in names:
                points, label = speeds(results, table, name), LABELS.get(name, name)
                style, width = ("o-", 2.2) if label.startswith(OURS) else (".--", 1.1)
                colour = "black" if name in LABELS else None
                axes.plot(list(points), list(points.values()), style, color=colour, linewidth=width, label=label)
        axes.set_xscale("log", base=2)
        axes.set_xticks([64, 256, 1024, 4096, 16384], ["64 B", "256 B", "1 KiB", "4 KiB", "16 KiB"])
        axes.set(title=f"{title}, on {cpu}", xlabel="message size", ylabel="GB/s on one core", ylim=(0, None))
        axes.grid(alpha=0.3)
        figure.legend(loc="outside right center", frameon=False)
        figure.savefig(DOCS / "charts" / f"{file}.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
