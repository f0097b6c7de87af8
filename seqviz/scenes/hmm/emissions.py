"""Emissions: why they are P(word | tag) and not the reverse, and what an unseen word gets."""

from dataclasses import replace
from itertools import product

import numpy as np

from seqviz.core import batch
from seqviz.core.arrays import Floats, log, normalise
from seqviz.errors import InputError
from seqviz.figures.bars import Series, columns_figure
from seqviz.lessons import Text
from seqviz.scenes.chain.hmm_view import TaggerChain
from seqviz.scenes.chain.view import Display
from seqviz.scenes.notation import Scale
from seqviz.scenes.numerals import number, percent, whole
from seqviz.scenes.scene import (
    Change,
    Line,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    chip,
    label,
)
from seqviz.scenes.trained import CorpusSource, split_corpus, trained
from seqviz.taggers import SMOOTHING
from seqviz.taggers.hmm import HMMTagger
from seqviz.taggers.spelling import BACK_OFF_WEIGHT, Spelling, spellings

_MOST_WORDS = 5


def ambiguous_words(source: CorpusSource) -> str:
    """A few words whose second commonest tag is common too."""
    tagger = trained(source)
    runners_up = np.sort(tagger.counts.emission, axis=0)[-2:][0]
    words = list(tagger.vocabulary)
    return " ".join(words[v] for v in np.argsort(-runners_up, kind="stable")[:3])


def both_ways_scene(source: CorpusSource, typed: str, text: Text) -> Scene:
    tagger, words = trained(source), list(dict.fromkeys(typed.split()))[:_MOST_WORDS]
    if not words:
        raise InputError("no_observations")
    for word in words:
        if word not in tagger.vocabulary:
            raise InputError("not_in_corpus", word=word)
    counts = tagger.counts.emission[:, [tagger.vocabulary[word] for word in words]]
    tags = [j for j in np.argsort(-counts.sum(axis=1), kind="stable").tolist() if counts[j].any()]
    by_tag, by_word = tagger.counts.emission.sum(axis=1), counts.sum(axis=0)
    cells = list(product(tags, range(len(words))))

    def ratios(kind: str, totals: Floats) -> Change:
        values, notes = counts / totals, []
        for j, w in cells:
            below = Term(f"tag:{j}" if kind == "emission" else f"word:{w}")
            names: list[Slot] = [words[w], label(tagger.labels[j], j)]
            slots = [
                *(names if kind == "emission" else names[::-1]),
                Term(f"count:{j},{w}"),
                below,
                Term(f"{kind}:{j},{w}"),
            ]
            caption = text(f"ways.{kind}", word=words[w], label=chip(tagger.labels[j], j))
            notes.append(
                Note(caption, [Line(r"P(# \mid #) = \dfrac{#}{#} = #", slots)], [f"{kind}:{j},{w}"])
            )
        levels = [values[at] / values.max() for at in cells]
        return Change(
            [n.focus[0] for n in notes], [number(values[at], 3) for at in cells], levels, notes
        )

    tallies = {
        f"count:{j},{w}": (
            counts[j, w],
            text("tally.emit", source=chip(tagger.labels[j], j), to=words[w]),
        )
        for j, w in cells
    }
    tallies |= {f"tag:{j}": (by_tag[j], text("tally.total")) for j in tags}
    tallies |= {
        f"word:{w}": (total, text("ways.word_total", word=words[w]))
        for w, total in enumerate(by_word)
    }
    marks = Change(
        list(tallies),
        [whole(int(n)) for n, _ in tallies.values()],
        note=[Note(c, focus=[m]) for m, (_, c) in tallies.items()],
    )
    emission, reverse = ratios("emission", by_tag[:, None]), ratios("reverse", by_word)
    right, wrong = _accuracies(source)
    scores = [
        Line(r"P(x \mid y) & #", [percent(right)], "row win" if right > wrong else "row"),
        Line(r"P(y \mid x) & #", [percent(wrong)], "row win" if wrong > right else "row"),
    ]
    top = int(np.argmax([counts[at] for at in cells]))
    steps = [
        Step(Note(text("ways.counts"), focus=[f"count:{j},{w}" for j, w in cells[top : top + 1]])),
        Step((emission.note or ())[top]._replace(caption=text("ways.by_row")), [emission]),
        Step((reverse.note or ())[top]._replace(caption=text("ways.by_column")), [reverse]),
        Step(Note(text("ways.why"), [Line(r"P(y \mid x) = P(x \mid y) \times P(y) \div P(x)")])),
        Step(Note(text("ways.tested"), scores)),
    ]

    def table(kind: str, *more: str) -> Table:
        rows: list[list[Slot]] = [
            [
                label(tagger.labels[j], j),
                *(Term(f"{kind}:{j},{w}", tone=j) for w in range(len(words))),
                *(Term(f"tag:{j}") for _ in more),
            ]
            for j in tags
        ]
        rows += [[name, *(Term(f"word:{w}") for w in range(len(words))), ""] for name in more]
        return Table(text(f"ways.{kind}_table"), ["", *words, *more], rows)

    panels: dict[str, Panel] = {
        "count": table("count", text("tally.all")),
        "emission": table("emission"),
        "reverse": table("reverse"),
    }
    return Scene(
        panels, '"count emission reverse" 1.7fr "note note note" 1fr / 1fr 1fr 1fr', [marks], steps
    )


def _accuracies(source: CorpusSource) -> list[float]:
    """Viterbi on held-out sentences, with the emissions as they should be and then reversed."""
    kept, held_out = split_corpus(source)
    tagger = HMMTagger.train(kept, SMOOTHING)
    codes = tagger.encode([word for sentence in held_out for word in sentence.words])
    scores = tagger.hmm.scores(codes)
    reversed_scores = replace(scores, node=log(normalise(tagger.smoothed.emission.T[codes])))
    truth = np.concatenate([sentence.labels for sentence in held_out])
    lengths = np.array([len(sentence.words) for sentence in held_out])
    guesses = (batch.best_paths(each, lengths)[0] for each in (scores, reversed_scores))
    return [float(np.mean(np.take(tagger.labels, guess) == truth)) for guess in guesses]


def unseen_scene(source: CorpusSource, typed: str, text: Text) -> Scene:
    """The guess at a word's tag, sharpened by its shape and then by ever longer suffixes."""
    tagger, word = trained(source), "".join(typed.split()[:1])
    if not word:
        raise InputError("no_observations")
    model, tags = tagger.spelling, range(len(tagger.labels))
    bars, counted = [f"bar:{j}" for j in tags], tagger.counts.emission.sum(axis=1)
    known = word in tagger.vocabulary or word.lower() in tagger.vocabulary
    zero = Line(
        r"b(# \mid #) = \dfrac{0}{#} = 0",
        [word, label(tagger.labels[0], 0), whole(int(counted[0]))],
    )
    opening = Note(
        text("unseen.known" if known else "unseen.zero", word=word), [] if known else [zero]
    )
    steps = [Step(opening, [Change(bars, ["?"] * len(bars))])]
    for depth, spelling in enumerate(s for s in spellings(word) if s in model.index):
        row, notes = model.index[spelling], []
        total, guess = model.words[row].sum(), model.guess[row]
        caption = _describe(spelling, whole(round(total)), text)
        for j in tags:
            slots: list[Slot] = [number(model.words[row, j]), number(total, 6)]
            latex = r"\dfrac{#}{#}"
            if depth:
                weight = number(BACK_OFF_WEIGHT)
                latex, slots = (
                    r"\dfrac{# + # \times #}{# + #}",
                    [slots[0], weight, Term(f"guess:{depth - 1},{j}"), slots[1], weight],
                )
            line = Line(
                rf"# & \quad {latex} = #",
                [label(tagger.labels[j], j), *slots, Term(f"guess:{depth},{j}")],
            )
            notes.append(Note(caption, [line], [bars[j]]))
        changes = [
            Change([f"guess:{depth},{j}" for j in tags], [number(p, 3) for p in guess], note=notes),
            Change(
                bars, [f"{p:.2f}" if p >= 0.005 else "<.01" for p in guess], guess.tolist(), notes
            ),
        ]
        steps.append(Step(notes[int(guess.argmax())], changes))

    chain = TaggerChain(tagger, [word], Display(text, Scale()))
    [entries] = chain.table_marks()
    emitted = dict(zip(entries.marks, entries.note or (), strict=True))[
        str(chain.node(0, int(guess.argmax())).mark)
    ]
    steps.append(
        Step(emitted._replace(caption=text("unseen.emission"), focus=[bars[int(guess.argmax())]]))
    )
    figure = columns_figure(tagger.labels, [Series("", 0)], lambda s, j: bars[j], (980, 240))
    picture = Picture(text("unseen.title", word=word), figure)
    return Scene({"guess": picture}, '"guess" 1.7fr "note" 1fr / 1fr', [entries], steps)


def _describe(spelling: Spelling, count: str, text: Text) -> str:
    key = "suffix" if spelling.suffix else "shape" if spelling.shape else "any"
    return text(f"unseen.{key}", shape=spelling.shape, suffix=spelling.suffix, count=count)
