"""Data out: a trained model as a file, and predictions."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from seqviz.data.corpus import Sentence
from seqviz.data.own import Prose
from seqviz.data.predictions import FORMATS, predictions_bytes
from seqviz.data.words import sentences_of, tokens_for
from seqviz.lessons import Text
from seqviz.scenes.workbench.bench import model_name
from seqviz.taggers.base import Tagger
from seqviz.taggers.model_file import SUFFIX, model_bytes
from seqviz.ui import own, widgets

_NAMES = {"conll": "CoNLL", "csv": "CSV", "xlsx": "xlsx"}


def downloads(taggers: Mapping[str, Tagger], held_out: list[Sentence], text: Text) -> None:
    """Each file is made only when its button is clicked."""
    panel = widgets.editor(text("bench.download"), ":material/download:")
    if panel is None:
        return
    with panel:
        st.caption(text("bench.save_model"))
        with st.container(horizontal=True, gap="xsmall"):
            for model, tagger in taggers.items():
                widgets.download(
                    model_name(model, text), model + SUFFIX, partial(model_bytes, tagger)
                )
        for name, source in ("held-out", held_out), ("text", own.loaded(Prose)):
            if source:
                st.caption(text(f"bench.save_{name}"))
                with st.container(horizontal=True, gap="xsmall"):
                    for format in FORMATS:
                        make = partial(_predictions, format, taggers, source)
                        widgets.download(_NAMES[format], f"{name}.{format}", make)


def _predictions(
    format: str, taggers: Mapping[str, Tagger], source: list[Sentence] | Prose
) -> bytes:
    if isinstance(source, Prose):
        first, truth = next(iter(taggers.values())), {}
        words = [tokens_for(first.task, s, first.vocabulary) for s in sentences_of(source.text)]
    else:
        words, truth = [s.words for s in source], {"gold": [s.labels for s in source]}
    return predictions_bytes(format, words, truth | {m: t.tag(words) for m, t in taggers.items()})
