"""Times `make index` in a fresh clone, once it is installed, and a first `wordwalk build` up to its first score."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BIN, arguments, print_row, run_measured

CHECKOUT = Path(__file__).resolve().parent.parent
given = arguments(__doc__, keep="Where to leave the clone, so that the other benchmarks can use its index")


def megabytes(files):
    """A hard link counts once."""
    return sum({file.stat().st_ino: file.stat().st_size for file in files if file.is_file()}.values()) / 1e6


with tempfile.TemporaryDirectory() as folder:
    start = time.perf_counter()
    with subprocess.Popen([BIN / "wordwalk", "build", "--warehouse", folder], stderr=subprocess.DEVNULL) as build:
        score = [BIN / "wordwalk", "score", "zebra", "xylophone", "--warehouse", folder]
        while subprocess.run(score, capture_output=True).returncode and build.poll() is None:
            time.sleep(2)
        print_row("From `wordwalk build` to the first `score`", f"{time.perf_counter() - start:.0f} s")
        build.kill()

with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, clone := given.keep or folder], check=True)
    os.chdir(clone)
    subprocess.run(["make", "--silent", "install"], check=True)
    taken, memory = run_measured("make", "index")
    print_row("`make index`", f"{taken:.0f} s, {memory:,.0f} MiB at peak")
    stored = (file for name in ("warehouse", ".dvc") for file in Path(name).rglob("*"))
    print_row("On disk, with DVC's cache", f"{megabytes(stored):,.0f} MB")
    vectors = (
        file for model in ("relatedness", "similarity") for file in Path().glob(f"warehouse/*/walks-{model}/*/*")
    )
    print_row("The vectors of `relatedness` and `similarity`", f"{megabytes(vectors):,.0f} MB")
