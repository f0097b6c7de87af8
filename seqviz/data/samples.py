"""The examples that ship with seqviz."""

import tomllib
from dataclasses import replace
from functools import cache
from typing import Any, Literal, NamedTuple

from seqviz.data.feature_draft import FeatureDraft
from seqviz.data.hmm_draft import Draft
from seqviz.data.network_draft import NetworkDraft
from seqviz.data.wording import words_of
from seqviz.locations import SAMPLES

ENGLISH_POS = SAMPLES / "english_pos.txt"
TINY_POS = SAMPLES / "tiny_pos.txt"
SAMPLE_CORPORA = {  # one for each task
    "sample": ENGLISH_POS,
    "sample-entities": SAMPLES / "english_ner.txt",
    "sample-words": SAMPLES / "chinese_words.txt",
}
INK_THRESHOLD = 8  # of a pixel's 0 to 16


class Preset(NamedTuple):
    draft: Draft
    source: str  # empty for an example of our own
    truth: str = ""  # the states that really made the observations, a letter each


@cache
def hmm_preset(name: str, language: str = "en") -> Preset:
    found = tomllib.loads((SAMPLES / "hmm" / f"{name}.toml").read_text("utf-8"))
    tables = [found.get(table) for table in ("start", "transition", "emission", "stop")]
    colours = found.get("colours", range(len(found["states"])))
    draft = Draft.of(
        found["states"], found["symbols"], colours, tables, found["observations"].split()
    )
    draft = replace(draft, excerpt=found.get("excerpt", False))
    draft = draft.renamed(words_of(name, language))
    return Preset(draft, _source(found, language), found.get("truth", ""))


class TypedExample(NamedTuple):
    """A labelled table or some labelled documents, as text to edit, and a case to classify."""

    typed: str
    query: str = ""
    source: str = ""
    smoothing: float = 0.0
    smooth_prior: bool = False


class CoinExample(NamedTuple):
    rows: tuple[str, ...]
    start: tuple[float, float, float]
    source: str
    truth: str = ""
    hold_weight: bool = False


class NetworkPreset(NamedTuple):
    draft: NetworkDraft
    asked: tuple[str, str]  # the two nodes whose independence is in question at first
    observed: tuple[tuple[str, int], ...]
    source: str


@cache
def network_preset(name: str) -> NetworkPreset:
    found = tomllib.loads((SAMPLES / "graphs" / f"{name}.toml").read_text("utf-8"))
    tables = tuple(
        (tuple(scope.split()), tuple(tuple(map(str, row)) for row in rows))
        for scope, rows in found.get("tables", {}).items()
    )
    places = tuple((node, (x, y)) for node, (x, y) in found.get("places", {}).items())
    draft = NetworkDraft(found["lines"], tables, tuple(found.get("given", ())), places)
    return NetworkPreset(
        draft, tuple(found["ask"]), tuple(found["observe"].items()), found.get("source", "")
    )


@cache
def typed_example(
    folder: Literal["tables", "texts"], name: str, language: str = "en"
) -> TypedExample:
    settings = _cited_in(language, _examples()[folder][name])
    return TypedExample((SAMPLES / folder / settings.pop("file")).read_text("utf-8"), **settings)


@cache
def coin_example(name: str, language: str = "en") -> CoinExample:
    settings = _cited_in(language, _examples()["coins"][name])
    return CoinExample(tuple(settings.pop("rows")), tuple(settings.pop("start")), **settings)


def _cited_in(language: str, found: dict[str, Any]) -> dict[str, Any]:
    settings = {key: value for key, value in found.items() if not key.startswith("source")}
    return settings | {"source": _source(found, language)}


class LocalLattice(NamedTuple):
    steps: list[list[list[float]]]  # [gap, previous, next]
    source: str


@cache
def five_states(language: str = "en") -> LocalLattice:
    found = _examples()["five-states"]
    return LocalLattice(found["steps"], _source(found, language))


@cache
def crf_features(language: str = "en") -> tuple[FeatureDraft, str]:
    """Li Hang's features, and their source."""
    found = _examples()["features"]
    return FeatureDraft(tuple(map(tuple, found["rows"]))), _source(found, language)


@cache
def iris() -> str:
    """Fisher's irises, from scikit-learn, as CSV text with the species last."""
    from sklearn.datasets import load_iris  # slow to import

    found = load_iris()
    header = [name.removesuffix(" (cm)") for name in found.feature_names]
    order = [kind + n for n in range(50) for kind in (0, 50, 100)]  # the species take turns
    rows = zip(found.data[order].tolist(), found.target_names[found.target[order]], strict=True)
    lines = [[*header, "species"], *([*map(str, sizes), species] for sizes, species in rows)]
    return "".join(",".join(line) + "\n" for line in lines)


def fruit_table(language: str) -> str:
    """Six rows with no labels, as CSV text."""
    return (SAMPLES / "tables" / f"fruit_{language}.csv").read_text("utf-8")


@cache
def digits() -> tuple[list[list[int]], list[int]]:
    """scikit-learn's 8 x 8 handwritten digits, each pixel inked or not, and their true values."""
    from sklearn.datasets import load_digits  # slow to import

    pixels, truth = load_digits(return_X_y=True)
    return (pixels >= INK_THRESHOLD).astype(int).tolist(), truth.tolist()


def _source(example: dict[str, Any], language: str) -> str:
    """Its citation in this language, or else in English."""
    return str(example.get(f"source-{language}", example.get("source", "")))


def _examples() -> dict[str, Any]:
    return tomllib.loads((SAMPLES / "examples.toml").read_text("utf-8"))
