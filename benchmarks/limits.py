"""How long the page takes to refuse a file just past each of its limits."""

from itertools import cycle, islice

from benchmarks.inputs import TRAIN, WNUT, corpus
from benchmarks.table import under
from benchmarks.timing import timed
from seqviz.data.files import File
from seqviz.data.intake import Choices, take_in
from seqviz.data.limits import ON_A_PAGE


def tagged(tokens, labels=17, length=20):
    """Real words in two columns. The last label is on the last line only, to be found late."""
    words = cycle(word for sentence in corpus(TRAIN) + corpus(WNUT) for word in sentence.words)
    lines = [
        f"{word}\tT{n % (labels - 1)}\n" + "\n" * ((n + 1) % length == 0)
        for n, word in enumerate(islice(words, tokens - 1))
    ]
    return "corpus.txt", "".join(lines) + f"end\tT{labels - 1}\n"


def table(height, width):
    lines = (",".join(f"v{(i + j) % 7}" for j in range(width)) for i in range(height))
    return "table.csv", "\n".join([",".join(f"column{j}" for j in range(width)), *lines])


def prose(characters):
    text = "\n".join(" ".join(sentence.words) for sentence in corpus(TRAIN))
    return "prose.txt", (text * (characters // len(text) + 1))[:characters]


def files(most):
    """For each limit, a file that passes it and is as large as the other limits allow."""
    return {
        "lines": tagged(most.lines),
        "tokens": tagged(most.tokens + 1),
        "sentence": tagged(most.tokens, length=most.tokens),
        "labels": tagged(most.tokens, labels=most.labels + 1),
        "weights": tagged(most.tokens, labels=most.labels),
        "rows": table(most.rows + 2, most.columns),
        "columns": table(most.rows - 1, most.columns + 1),
        "characters": prose(most.characters + 1),
    }


def refusal(limit, name, content):
    seconds, intake = timed(lambda: take_in(File(name, content), Choices()))
    assert intake.error and intake.error.key == f"limit_{limit}", (limit, intake.error)
    return under(f"Refusing {len(content) / 1e6:.1f} MB past the limit on {limit}", seconds, 1)


def rows():
    past = files(ON_A_PAGE)
    for limit in ON_A_PAGE._fields:
        name, text = past[limit]
        yield refusal(limit, name, text.encode())
