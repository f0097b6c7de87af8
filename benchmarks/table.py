"""The rows of the one table, and the kinds of target that they are held to."""

from typing import NamedTuple

HEADER = "| Group | Work | Ours | Peer | Ratio | Target | Result |\n" + "| --- " * 7 + "|"


class Row(NamedTuple):
    work: str
    ours: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None where there is no target

    def line(self, group):
        result = "" if self.met is None else "met" if self.met else "**missed**"
        return f"| {' | '.join([group, *self[:-1], result])} |"


def duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def faster(work, ours, peer, least=None):
    """Two times in seconds. Ours should be `least` times as fast, which may be less than 1."""
    row = Row(work, duration(ours), duration(peer), _speed(peer / ours))
    if least is None:
        return row
    target = "level" if least == 1 else _speed(least) if least > 1 else f"at most {_speed(least)}"
    return row._replace(target=target, met=peer / ours >= least)


def within(work, ours, peer, most):
    """Ours should take no more than `most` times as long."""
    return faster(work, ours, peer, 1 / most)


def under(work, seconds, most):
    return Row(work, duration(seconds), target=f"under {duration(most)}", met=seconds < most)


def never(work, offenders):
    """A count that should be 0, with the names of what it counts."""
    named = f"{work}: {', '.join(offenders)}" if offenders else work
    return Row(named, str(len(offenders)), target="0", met=not offenders)


def _speed(ratio):
    return f"{ratio:.3g}× faster" if ratio >= 1 else f"{1 / ratio:.3g}× slower"
