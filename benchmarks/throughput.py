"""Words a second of each stage of `project run` with the real models, and the share of a run spent inside them.

    python benchmarks/throughput.py DATA [--max-docs 150] [--workers 2 1]

Each number of workers gets a fresh run over the same cores. With --run, the figures come from a finished run instead.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dask.system import CPU_COUNT

CORBON_WORDS = 5_400_000
PER_DOCUMENT = ("source", "links", "target", "projection")


def report(folder: Path, workers: int, wall_seconds: float | None) -> None:
    stages = json.loads((folder / "timings.json").read_text())["stages"]
    stages = {name: stage for name, stage in stages.items() if stage["seconds"]}
    threads = max(1, CPU_COUNT // workers)
    cores = {name: CPU_COUNT if name == "training" else threads for name in stages}
    rates = {name: stage["words"] / (stage["seconds"] * cores[name]) for name, stage in stages.items()}
    print(f"\n{workers} workers of {threads} threads\n\n| Stage | Words | Seconds | Words a second and core |")
    print("|---|---|---|---|")
    for name, stage in stages.items():
        print(f"| {name} | {stage['words']:,} | {stage['seconds']:.0f} | {rates[name]:,.0f} |")
    hours = {name: CORBON_WORDS / rate / 3600 for name, rate in rates.items()}
    print(
        f"\n{CORBON_WORDS:,} words: {sum(hours[name] for name in PER_DOCUMENT):.1f} core-hours to project, "
        f"and {hours['training']:.1f} for one epoch without a budget of steps."
    )
    if wall_seconds:
        inside = sum(stage["seconds"] * cores[name] for name, stage in stages.items() if name != "projection")
        print(f"{wall_seconds:.0f} s in all, {inside / (wall_seconds * CPU_COUNT):.0%} of the cores' time in models.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds parallel/news-commentary")
    parser.add_argument("--max-docs", type=int, default=150)
    parser.add_argument("--workers", type=int, nargs="+", default=sorted({CPU_COUNT, 1}, reverse=True))
    parser.add_argument("--run", type=Path, help="a finished run's folder, such as runs/en-de")
    parser.add_argument("--seconds", type=float, help="how long that run took")
    arguments = parser.parse_args()
    if arguments.run:
        report(arguments.run, arguments.workers[0], arguments.seconds)
        return
    for workers in arguments.workers:
        with tempfile.TemporaryDirectory() as out:
            command = [Path(sys.executable).with_name("project"), "run", "en-de", "--out", out]
            command += ["--corpus", arguments.data / "parallel" / "news-commentary" / "en-de"]
            command += ["--max-docs", str(arguments.max_docs), "--workers", str(workers)]
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            report(Path(out) / "en-de", workers, time.perf_counter() - start)


if __name__ == "__main__":
    main()
