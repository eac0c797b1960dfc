"""The time to offer, draw and render each picture of the gallery. Run on an idle machine.

python -m benchmarks.pictures
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import defaultdict

from docs.gallery.generate import examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    clock = time.process_time if parser.parse_args().cpu else time.perf_counter
    taken: dict[str, list[float]] = defaultdict(list)
    sizes = []
    for example in list(examples()):
        example.reply()  # as in a chat, the words come first
        start = clock()
        picture = example.picture()
        assert picture is not None
        laid_out = clock()
        sizes.append(len(picture.png()))
        rendered = clock()
        picture.svg()
        taken["layout"].append(laid_out - start)
        taken["layout and PNG"].append(rendered - start)
        taken["SVG"].append(clock() - rendered)
    print(f"{len(sizes)} pictures. The first loads Pillow, the font and the templates.")
    for name, (first, *others) in taken.items():
        figures = (1000 * each for each in (first, statistics.median(others), max(others)))
        print("{}: first {:.1f} ms, then median {:.1f} ms, slowest {:.1f} ms".format(name, *figures))
    print(f"PNG: median {statistics.median(sizes) / 1000:.0f} kB, largest {max(sizes) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
