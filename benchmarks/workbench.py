"""Reading a treebank beside the conllu package, and comparing five models beside CRFsuite's one."""

import conllu

import seqviz
from benchmarks.crf import crfsuite
from benchmarks.inputs import CHINESE, DEV, TRAIN, corpus, data
from benchmarks.table import faster
from benchmarks.timing import race, timed


def reading(name, path, repeats):
    def agree(ours, theirs):
        words = (sentence.filter(id=lambda n: isinstance(n, int)) for sentence in theirs)
        pairs = [[(word["form"], word["upos"]) for word in sentence] for sentence in words]
        return [list(zip(s.words, s.labels, strict=True)) for s in ours] == pairs

    return race(
        f"Reading {name}",
        lambda: seqviz.read_corpus(path),
        lambda: conllu.parse(path.read_text("utf-8")),
        least=1,
        repeats=repeats,
        agree=agree,
    )


def comparing(name):
    train, test = corpus(name), corpus(name, test=True)
    ours, _ = timed(lambda: seqviz.compare(train, test))
    work = f"Five models trained and scored, against CRFsuite's one trained, {name}"
    return faster(work, ours, crfsuite(name)[0], 1)


def rows():
    yield reading(TRAIN, data("ewt-train"), repeats=1)
    yield reading(CHINESE, data("gsd-dev"), repeats=3)
    yield from map(comparing, (DEV, CHINESE))
