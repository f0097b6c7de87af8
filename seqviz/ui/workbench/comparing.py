"""Training the five models on the chosen corpus, and keeping the result for the visitor."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

from seqviz.data.own import Corpus
from seqviz.errors import InputError
from seqviz.scenes.crf.penalty import PENALTIES
from seqviz.scenes.workbench.bench import Bench
from seqviz.scenes.workbench.scores import Curve
from seqviz.taggers import MODELS, PENALTY, TrainingStep
from seqviz.taggers.comparison import HELD_OUT, OnStep, compare, learning_curve, split
from seqviz.ui import own, state, widgets
from seqviz.ui.jobs import Progress, Report
from seqviz.ui.lesson import Lesson
from seqviz.ui.training import in_background, progress_of
from seqviz.ui.workbench import sources

T = TypeVar("T")

_SHARES = (0.1, HELD_OUT, 0.3, 0.5)
_QUICK = 60_000  # tokens times labels that train in about half a second, and need no queue

_shared: LRUCache[Hashable, Any] = LRUCache(6)  # only from the samples and the catalogue
_lock = Lock()


def settings_controls(lesson: Lesson) -> None:
    text = lesson.text
    widgets.select(
        "bench.share",
        text("bench.share_name"),
        _SHARES,
        lambda s: text("bench.share", share=f"{s:.0%}"),
        HELD_OUT,
        150,
    )
    widgets.seed("bench", text, 0, "bench.seed")
    widgets.slider("bench.penalty", text("maxent.penalty"), PENALTIES[1:], PENALTY, "{:g}".format)


def bench(lesson: Lesson) -> Bench | None:
    """The comparison for the chosen settings. If that is cancelled or refused, the last one."""
    corpus, source = sources.corpus(lesson)
    share, seed = (
        state.get("bench.share", HELD_OUT, _SHARES.__contains__),
        state.get("seed.bench", 0),
    )
    penalty = state.get("bench.penalty", PENALTY, PENALTIES[1:].__contains__)

    key = corpus, share, seed, penalty
    try:
        found = _result(lesson, "bench", key, partial(_compare, *key), corpus, source != own.OWN)
    except InputError as error:
        lesson.refuse(error)
        found = None
    if not found and (last := state.get("own.bench", None)):
        lesson.notice(lesson.text("bench.earlier", name=last[1].corpus.name))
        found = last[1]
    return found


def curve(lesson: Lesson, found: Bench) -> Curve | None:
    with _lock:
        public = found in _shared.values()
    return _result(lesson, "curve", found, partial(_learn, found), found.corpus, public)


def prepare_sample() -> None:
    """What the workbench opens on."""
    key = sources.first_sample(), HELD_OUT, 0, PENALTY
    found = _compare(*key, _unreported)
    smaller = _learn(found, _unreported)
    with _lock:
        _shared.update({key: found, found: smaller})


def _compare(corpus: Corpus, share: float, seed: int, penalty: float, report: Report) -> Bench:
    kept, held_out = split(corpus.sentences, share, seed)
    results = compare(kept, held_out, penalty, on_step=_reporter(report, 1))
    return Bench(corpus, kept, held_out, penalty, results)


def _learn(found: Bench, report: Report) -> Curve:
    runs = learning_curve(found.kept, found.held_out, found.penalty, _reporter(report, 4))
    return tuple((size, tuple(scores.items())) for size, scores in runs.items())


def _unreported(progress: Progress) -> None:
    pass


def _result(
    lesson: Lesson,
    name: str,
    key: Hashable,
    work: Callable[[Report], T],
    corpus: Corpus,
    public: bool,
) -> T | None:
    known, result = state.get(f"own.{name}", (None, None))
    if known != key:
        with _lock:
            result = _shared.get(key)
        if result is None:
            quick = corpus.tokens * len(corpus.labels) <= _QUICK
            result = work(_unreported) if quick else in_background(lesson, key, work)
        if result is None:
            return None
        state.put(f"own.{name}", (key, result))
        if public:
            with _lock:
                _shared[key] = result
    return result


def _reporter(report: Report, rounds: int) -> OnStep:
    """Progress over some rounds, in each of which every model is trained."""
    done = -1

    def on_step(model: str, step: TrainingStep) -> None:
        nonlocal done
        done += step.iteration == 0
        own_progress = progress_of(model, step)
        report(own_progress._replace(share=(done + own_progress.share) / (rounds * len(MODELS))))

    return on_step
