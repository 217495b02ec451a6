#!/usr/bin/env python3
"""Train the network that tells, for each pixel of a chart, which sort of mark it is part of.

It learns from random charts that are drawn here, and from nothing else. `draw FOLDER` makes them. `fit FOLDER` needs
torch and onnx, which are no dependencies of chartdesc, and writes chartdesc/readers/drawings/pixels/marks.onnx.
"""

import argparse
import multiprocessing
from pathlib import Path

import numpy as np

NETWORK = Path(__file__).resolve().parent.parent / "chartdesc/readers/drawings/pixels/marks.onnx"


def draw_one(job: tuple[Path, int]) -> None:
    from marks.examples import example

    folder, seed = job
    pixels, labels = example(seed)
    np.savez_compressed(folder / f"{seed}.npz", pixels=pixels, labels=labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["draw", "fit"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--charts", type=int, default=5000)
    parser.add_argument("--steps", type=int, default=6000)
    options = parser.parse_args()
    if options.step == "draw":
        options.folder.mkdir(exist_ok=True)
        with multiprocessing.Pool() as pool:
            pool.map(draw_one, [(options.folder, seed) for seed in range(options.charts)], 20)
    else:
        from marks.learning import fit

        fit(sorted(options.folder.glob("*.npz")), options.steps, NETWORK)


if __name__ == "__main__":
    main()
