"""Naive Bayes, EM and chain models, with every intermediate table kept. See docs/python.md."""

from seqviz.core.hmm import HMM
from seqviz.core.lattice import Lattice
from seqviz.core.naive_bayes import NaiveBayes
from seqviz.data.corpus import read_corpus
from seqviz.data.table import read_table
from seqviz.errors import InputError
from seqviz.taggers import train, training

__all__ = [
    "HMM",
    "InputError",
    "Lattice",
    "NaiveBayes",
    "read_corpus",
    "read_table",
    "train",
    "training",
]
