"""Every path listed, then folded into the lattice one position at a time."""

from dataclasses import dataclass

import numpy as np

from seqviz.core import paths
from seqviz.core.arrays import Bools, Ints
from seqviz.figures.gallery import gallery_figure, tile
from seqviz.figures.lattice import Size, cell
from seqviz.scenes.chain.cells import Sweep, shares
from seqviz.scenes.chain.view import Chain, path_cells, path_links
from seqviz.scenes.numerals import whole
from seqviz.scenes.scene import Change, Line, Link, Note, Picture, Scene, Step, Term, draw

MOST_PATHS = 256

_GRID = '"lattice note note" 1fr "gallery note note" 0.2fr "gallery moves nodes" 0.85fr / '


def listing_scene(chain: Chain) -> Scene:
    """With hopeless labels hidden, the paths among the others."""
    chain, labels, length = chain.among(chain.shown), chain.shown, 1
    while length < chain.length and len(labels) ** (length + 1) <= MOST_PATHS:
        length += 1
    rows = paths.all_paths(length, len(labels))
    listing = _Listing(chain, length, np.take(labels, rows))
    totals = paths.path_scores(chain.scores.prefix(length), listing.paths)
    names = [tile(n) for n in range(len(totals))]
    notes = [listing.note(n) for n in range(len(totals))]
    tiles = Change(
        names,
        text=[chain.scale.show(total, 3) for total in totals],
        level=shares(totals).tolist(),
        note=notes,
        style="pending",
    )
    steps = [
        Step(note, [Change([name], style="")]) for name, note in zip(names, notes, strict=True)
    ]

    # The lattice shows the listed prefix alone.
    head = chain.prefix(length)
    cells, hidden = Sweep(head, "delta").marks(), Note(chain.text("listing.hidden"))
    explained = enumerate(cells.note or ())
    cells = cells._replace(
        note=[note if n % chain.size in labels else hidden for n, note in explained]
    )
    size = Size(height=190 if len(labels) <= 6 else 22 * len(labels))
    lattice = head.picture(chain.text("listing.lattice"), cells.text or (), size)
    key = "listing.all" if length == chain.length else "listing.prefix"
    total = whole(len(labels) ** chain.length)
    title = chain.text(key, total=total, count=len(totals), length=length)
    gallery = Picture(title, gallery_figure(rows, [chain.tones[j] for j in labels]))
    return Scene(
        {"lattice": lattice, "gallery": gallery, **chain.tables()},
        _GRID + chain.widths,
        [*chain.table_marks(), tiles, cells._replace(style="blank")],
        [*steps, *listing.folding(), _cost(chain)],
    )


@dataclass(frozen=True)
class _Listing:
    chain: Chain
    length: int  # of the listed paths
    paths: Ints

    def note(self, n: int) -> Note:
        chain, path = self.chain, self.paths[n].tolist()
        caption = chain.text("listing.path", n=n + 1, count=len(self.paths), path=chain.spell(path))
        stop = r" \mul \val s_{y_T}" * (chain.has_stop and self.length == chain.length)
        rule = rf"\val\Joint = \PathFactors{stop}"
        lines = [chain.scale.line(rule, style="rule"), chain.product(path, Term(tile(n)))]
        return Note(caption, lines, [tile(n)], path_cells(path), path_links(path, "flow"))

    def folding(self) -> list[Step]:
        """At each position, drop the paths that reach their cell by a beaten beginning."""
        chain, sweep = self.chain, Sweep(self.chain, "delta")
        alive = np.ones(len(self.paths), dtype=bool)
        steps = [self._column(0, chain.text("listing.fold_first", count=len(chain.shown)), [])]
        for t in range(1, self.length):
            offers = np.array([sweep.contest(t, j).values for j in range(chain.size)])
            best = np.take(chain.shown, offers[:, chain.shown].argmax(axis=1))
            beaten = alive & (self.paths[:, t - 1] != best[self.paths[:, t]])
            alive &= ~beaten
            caption = chain.text("listing.fold", t=t + 1, dropped=beaten.sum(), left=alive.sum())
            links = [Link(cell(t - 1, best[j]), cell(t, j), "kept") for j in chain.shown]
            changes = [Change(_tiles(beaten), style="struck"), draw(f"kept:{t}", links)]
            steps.append(self._column(t, caption, changes))
        if self.length == chain.length:
            steps.append(self._winner(alive))
        return steps

    def _column(self, t: int, caption: str, changes: list[Change]) -> Step:
        chain = self.chain
        column = [cell(t, j) for j in range(chain.size)]
        largest = np.argsort(-chain.lattice.log_delta[t], kind="stable")[:5]
        lines = [
            chain.scale.line(
                r"\val\delta_{#}(#) & {}= #", str(t + 1), chain.label(j), Term(cell(t, j)),
                style="row",
            )
            for j in sorted(largest.tolist())
        ]  # fmt: skip
        return Step(Note(caption, lines), [Change(column, style=""), *changes])

    def _winner(self, alive: Bools) -> Step:
        chain, path = self.chain, self.chain.lattice.best_indices
        won = (self.paths == path).all(axis=1)
        ties = chain.lattice.best_path_count
        key = "lattice.best_tied" if ties > 1 else "listing.winner"
        caption = chain.text(key, path=chain.spell(path), count=whole(ties))
        changes = [
            Change(_tiles(alive & ~won), style="struck"),
            Change([*_tiles(won), *path_cells(path)], style="chosen"),
            draw("best", path_links(path, "path")),
        ]
        return Step(
            Note(caption, [chain.product(path, Term(_tiles(won)[0]))], _tiles(won)), changes
        )


def _tiles(which: Bools) -> list[str]:
    return [tile(n) for n in np.flatnonzero(which).tolist()]


# By whether nodes and stopping have factors: what a path costs, and what they add to the lattice.
_COSTS = {
    (False, False): ("(T - 1)", ""),
    (True, False): ("(2T - 1)", " + KT"),
    (True, True): ("2T", " + K(T + 1)"),
}


def _cost(chain: Chain) -> Step:
    """Multiplications by each method, for this sequence and for longer ones."""
    header = [chain.text(f"listing.{name}") for name in ("length", "by_listing", "by_lattice")]
    factors = bool(chain.own(0, 0)), chain.has_stop
    listed, folded = _COSTS[factors]
    lines = [
        Line("# & # & #", header, "row"),
        Line(rf"T & K^T \cdot {listed} & K^2 (T - 1){folded}", (), "row"),
    ]
    for length in sorted({chain.length, 10, 100}):
        counts = map(whole, paths.multiplications(length, len(chain.shown), *factors))
        style = "row win" if length == chain.length else "row"
        lines.append(Line("# & # & #", [str(length), *counts], style))
    return Step(Note(chain.text("listing.cost", labels=len(chain.shown)), lines))
