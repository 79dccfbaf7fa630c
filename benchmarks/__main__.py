"""`make bench`. Prints Markdown; docs/performance.md gives the method."""

import argparse

from benchmarks import cold_start, dragging, fits, limits, load, pages, reading, uploads, walk
from playground.experiments import catalog

PARTS = {
    "pages": ("Pages at their default settings", pages.report),
    "drag": ("Following a drag", dragging.report),
    "large": ("Pages at 5,000 points", lambda slugs: pages.report(slugs, 5000)),
    "fits": ("Fits against scikit-learn", fits.report),
    "reading": ("Reading a file", lambda slugs: [reading.report()]),
    "cold": ("A cold start", cold_start.report),
    "load": ("A class at once", load.report),
    "crowd": ("A class in which ten drag", load.report_dragging),
    "uploads": ("A class uploads at once", uploads.report),
    "walk": ("A long random walk", walk.report),
    "limits": ("The heaviest changes", limits.report),
}

parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument("--pages", nargs="+", choices=catalog.entries(), default=list(catalog.entries()))
arguments = parser.parse_args()
for part in arguments.parts:
    heading, report = PARTS[part]
    print(f"\n## {heading}\n", flush=True)
    for line in report(arguments.pages):
        print(line, flush=True)
