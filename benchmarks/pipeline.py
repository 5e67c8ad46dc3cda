#!/usr/bin/env python3
"""Time the main job as a user runs it, from start-up to a pathway page. Use an idle machine."""

import argparse
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

KG = Path(sys.executable).with_name("kg")


def resident_bytes(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def measure(label: str, arguments: list[str], folder: Path, repeats: int = 1) -> str:
    """Print the median time and the peak memory of all its processes. Gives the output."""
    seconds, peak, out = [], 0, folder / "stdout"
    for _ in range(repeats):
        with out.open("wb") as file:
            start = time.perf_counter()
            process = psutil.Popen([KG, *arguments], cwd=folder, stdout=file)
            while process.poll() is None:
                peak = max(peak, resident_bytes(process))
                time.sleep(min(0.2, 0.005 + (time.perf_counter() - start) / 100))
            seconds.append(time.perf_counter() - start)
        if process.returncode:
            sys.exit(f"{label} failed")
    print(f"{label:<24}{statistics.median(seconds):8.2f} s{peak / 1e6:8.0f} MB", flush=True)
    return out.read_text(encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts", type=Path)
    parser.add_argument("kgml", type=Path)
    parser.add_argument("--neo4j", metavar="URI", help="an empty database, which is left filled")
    parser.add_argument("--scorer", type=Path, help="a script that takes the rows and the KGML")
    given = parser.parse_args()
    abstracts, kgml = str(given.abstracts.resolve()), str(given.kgml.resolve())
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        where = ["--graph", "graph", "--neo4j", given.neo4j or ""]
        measure("kg --help", ["--help"], folder, repeats=9)
        measure("kg demo", ["demo"], folder)
        measure("kg load", ["load", abstracts, *where], folder)
        measure("kg load, again", ["load", abstracts, *where], folder)
        as_json = [*where, "--format", "json"]
        rows = measure("kg query interactions", ["query", "interactions", *as_json], folder, 3)
        measure("kg pathway --html", ["pathway", kgml, "--html", "page.html", *where], folder, 3)
        subprocess.run([KG, "stats", *where], cwd=folder, check=True)
        if given.scorer:
            (folder / "rows.json").write_text(rows, encoding="utf-8")
            subprocess.run([sys.executable, given.scorer, folder / "rows.json", kgml], check=True)


if __name__ == "__main__":
    main()
