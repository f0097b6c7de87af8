"""`python -m benchmarks [GROUP ...]` prints one table. See docs/measurements.md.

A group is a module here whose `rows()` yields `table.Row`s. Missing a target is not an error;
a group that breaks, or whose results differ from its peer's, is.
"""

import argparse
import logging
import sys
import traceback
import warnings
from importlib import import_module

from benchmarks.table import HEADER, Row

DEFAULT = ("em", "decoding", "maxent", "crf", "workbench", "limits", "scaling", "browser", "room")
OPTIONAL = ("long", "soak")


def run(group):
    """Print a group's rows as they come. Returns whether it ran to its end."""
    try:
        for row in import_module(f"benchmarks.{group}").rows():
            print(row.line(group), flush=True)
    except Exception as error:
        traceback.print_exc()
        print(Row(f"stopped by {type(error).__name__}", met=False).line(group), flush=True)
        return False
    return True


def main():
    known = f"by default {', '.join(DEFAULT)}; on request {', '.join(OPTIONAL)}"
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("groups", nargs="*", metavar="GROUP", default=DEFAULT, help=known)
    groups = parser.parse_args().groups
    if unknown := set(groups) - {*DEFAULT, *OPTIONAL}:
        parser.error(f"no group {', '.join(sorted(unknown))}: {known}")
    warnings.simplefilter("ignore")  # the peers warn when they are made to run every iteration
    logging.disable(logging.WARNING)
    print(HEADER)
    finished = [run(group) for group in groups]
    sys.exit(not all(finished))


if __name__ == "__main__":
    main()
