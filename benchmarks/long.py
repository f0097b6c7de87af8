"""What takes minutes: CRFsuite on EWT train, and on all of the WNUT and Penn-tagged sets."""

from benchmarks.crf import train_and_tag
from benchmarks.inputs import PENN, TRAIN, WNUT


def rows():
    for name in TRAIN, WNUT, PENN:
        yield from train_and_tag(name)
