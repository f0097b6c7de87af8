"""Naive Bayes, EM and chain models, with every intermediate table kept. See docs/python.md."""

from seqviz.core.hmm import HMM
from seqviz.core.lattice import Lattice
from seqviz.core.naive_bayes import NaiveBayes
from seqviz.data.corpus import characters, read_corpus
from seqviz.data.predictions import write_predictions
from seqviz.data.table import read_table
from seqviz.errors import InputError
from seqviz.taggers import train, training
from seqviz.taggers.comparison import compare, split
from seqviz.taggers.model_file import load_model, save_model

__all__ = [
    "HMM",
    "InputError",
    "Lattice",
    "NaiveBayes",
    "characters",
    "compare",
    "load_model",
    "read_corpus",
    "read_table",
    "save_model",
    "split",
    "train",
    "training",
    "write_predictions",
]
