"""A trained tagger as a file: a zip of `model.json` and `numbers.f64`. See docs/data.md."""

import io
import json
import zipfile
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from seqviz.core.arrays import Floats
from seqviz.core.hmm_counts import Counts
from seqviz.data.features import KNOWN, Features
from seqviz.data.files import File, FilePath, check_bytes
from seqviz.data.limits import UNLIMITED, Limits
from seqviz.data.spans import rules_for, task_of
from seqviz.errors import InputError
from seqviz.taggers.base import Tagger
from seqviz.taggers.hmm import HMMTagger
from seqviz.taggers.linear import LinearTagger

VERSION = 1
SUFFIX = ".seqviz"

_HEADER, _NUMBERS = "model.json", "numbers.f64"
_MOST_UNPACKED_BYTES = 128_000_000
_LARGEST_NUMBER = 1e12

Name = Annotated[str, Field(min_length=1)]


class _Header(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    format: Literal["seqviz model"] = "seqviz model"
    version: int
    model: Literal["nb", "maxent", "hmm", "memm", "crf"]
    labels: Annotated[list[Name], Field(min_length=1)]
    constrained: bool
    words: list[str]  # seen in training
    templates: list[str] = []
    properties: list[str] = []
    smoothing: Annotated[float, Field(ge=0, le=_LARGEST_NUMBER)] = 0.0


def save_model(tagger: Tagger, path: FilePath) -> None:
    content = model_bytes(tagger)
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise InputError("unwritable_file", file=str(path), reason=error.strerror) from None


def load_model(path: FilePath) -> Tagger:
    return parse_model(File.at(path))


def model_bytes(tagger: Tagger) -> bytes:
    """The numbers are one table with a column for each label."""
    common = {"version": VERSION, "model": tagger.model, "labels": tagger.labels}
    if isinstance(tagger, HMMTagger):
        counts = tagger.counts
        table = np.vstack([counts.emission.T, counts.transition, counts.start, counts.stop])
        own = {"words": list(tagger.vocabulary), "smoothing": float(tagger.smoothing)}
    else:
        assert isinstance(tagger, LinearTagger)
        table, features = np.vstack([tagger.state, tagger.moves]), tagger.features
        own = {"templates": [*features.templates], "properties": [*features.index]}
        own["words"] = sorted(tagger.vocabulary)
    header = _Header.model_validate({**common, **own, "constrained": tagger.rules is not None})
    members = {_HEADER: header.model_dump_json().encode(), _NUMBERS: table.astype("<f8").tobytes()}
    if sum(map(len, members.values())) > _MOST_UNPACKED_BYTES:  # it would never load
        raise InputError("unpacks_large", file=tagger.model, limit=_MOST_UNPACKED_BYTES // 10**6)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    check_bytes(tagger.model, packed.tell())
    return packed.getvalue()


def is_model(file: File) -> bool:
    return file.name.lower().endswith(SUFFIX) or (
        file.is_archive and _HEADER.encode() in file.content[:100]
    )


def parse_model(file: File, limits: Limits = UNLIMITED) -> Tagger:
    with file.unpacking(_MOST_UNPACKED_BYTES, "damaged_model") as archive:
        found = json.loads(archive.read(_HEADER))
        if found["version"] > VERSION:
            raise InputError("newer_model", file=file.name, version=found["version"])
        header = _Header.model_validate(found)
        if len(header.labels) > limits.labels:
            raise InputError("model_labels", file=file.name, limit=limits.labels)
        limits.check("weights", len(header.labels) * len(header.properties or header.words))
        table = np.frombuffer(archive.read(_NUMBERS), "<f8").reshape(-1, len(header.labels))
        if not _is_whole(header, table):
            raise InputError("damaged_model", file=file.name)
    tagger = _hmm(header, table) if header.model == "hmm" else _linear(header, table)
    tagger.rules = rules_for(header.labels) if header.constrained else None
    return tagger


def _is_whole(header: _Header, table: Floats) -> bool:
    k, names = len(header.labels), (header.labels, header.words, header.properties)
    if any(len(set(each)) < len(each) for each in names) or header.version != VERSION:
        return False
    if header.constrained and task_of(header.labels) == "tagging":
        return False
    if header.model == "hmm":
        counted = len(table) == len(header.words) + k + 2 and table.max() < _LARGEST_NUMBER
        return bool(counted and table.min() >= 0 and header.words)
    # Only Naive Bayes, unsmoothed, has weights of -inf; and only the MEMM raises e to its weights.
    sizes = np.abs(table[table != -np.inf] if header.model == "nb" else table)
    known = header.templates and set(header.templates) <= set(KNOWN)
    return bool(known and len(table) == len(header.properties) + k + 1 and (sizes < 700).all())


def _hmm(header: _Header, table: Floats) -> HMMTagger:
    emitted, moves = table[: len(header.words)], table[len(header.words) :]
    counts = Counts(moves[-2], moves[:-2], moves[-1], np.ascontiguousarray(emitted.T))
    return HMMTagger.from_counts(header.labels, header.words, counts, header.smoothing)


def _linear(header: _Header, table: Floats) -> LinearTagger:
    index = {name: n for n, name in enumerate(header.properties)}
    features, (state, moves) = (
        Features(tuple(header.templates), index),
        np.split(table, [len(index)]),
    )
    return LinearTagger(header.model, header.labels, set(header.words), features, state, moves)
