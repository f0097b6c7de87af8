"""Naive Bayes for bags of words, and for tosses of a coin, which are bags of H and T.

Multinomial: one table over the vocabulary, used once for each word of a document.
Bernoulli: one feature for each word of the vocabulary, present or absent.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.categories import Categories
from seqviz.core.naive_bayes import NaiveBayes, count_labelled, m_step

Document = Sequence[str]


def vocabulary(documents: Sequence[Document]) -> list[str]:
    return list(dict.fromkeys(word for document in documents for word in document))


def word_counts(words: Sequence[str], documents: Sequence[Document]) -> Floats:
    """How often each document has each word: (N, V). Other words are left out."""
    return np.array([[doc.count(word) for word in words] for doc in documents], dtype=np.float64)


def presence(words: Sequence[str], document: Document) -> list[bool]:
    return [word in document for word in words]


def multinomial(
    documents: Sequence[Document], labels: Sequence[Hashable], smoothing: float
) -> NaiveBayes:
    words = vocabulary(documents)
    classes, counts = count_labelled(word_counts(words, documents), labels)
    return m_step(classes, Categories([words]), counts, smoothing)


def bernoulli(
    documents: Sequence[Document], labels: Sequence[Hashable], smoothing: float
) -> NaiveBayes:
    words = vocabulary(documents)
    categories = Categories([[True, False]] * len(words))
    rows = [presence(words, document) for document in documents]
    classes, counts = count_labelled(categories.indicators(rows), labels)
    return m_step(classes, categories, counts, smoothing)
