"""Short labelled documents, typed one a line as `label: words`."""

import re
from typing import NamedTuple

from seqviz.data.words import split_sentence
from seqviz.errors import InputError

MOST_DOCUMENTS, MOST_WORDS = 200, 500


class Documents(NamedTuple):
    words: list[list[str]]
    labels: list[str]

    def read(self, sentence: str) -> tuple[list[str], list[str]]:
        """A sentence's known words, spelled as the documents spell them, and its unknown ones."""
        spellings = {word.casefold(): word for document in self.words for word in document}
        words = _words(sentence, spellings)
        known = [spellings[word.casefold()] for word in words if word.casefold() in spellings]
        return known, list(dict.fromkeys(w for w in words if w.casefold() not in spellings))


def parse_documents(typed: str) -> Documents:
    """Exactly two labels. Letter case and punctuation are ignored."""
    documents = Documents([], [])
    spellings: dict[str, str] = {}
    for number, line in enumerate(typed.splitlines(), start=1):
        if not line.strip():
            continue
        label, *rest = re.split("[:：]", line, maxsplit=1)
        words = _words(rest[0], dict.fromkeys(re.findall(r"\w+", rest[0]), "")) if rest else []
        if not label.strip() or not words:
            raise InputError("bad_document", line=number)
        documents.words.append([spellings.setdefault(word.casefold(), word) for word in words])
        documents.labels.append(label.strip())
    if len(set(documents.labels)) != 2:
        raise InputError("two_labels", found=len(set(documents.labels)))
    if len(documents.labels) > MOST_DOCUMENTS or len(spellings) > MOST_WORDS:
        raise InputError("too_many_documents", documents=MOST_DOCUMENTS, words=MOST_WORDS)
    return documents


def _words(sentence: str, vocabulary: dict[str, str]) -> list[str]:
    return [word for word in split_sentence(sentence, vocabulary) if re.search(r"\w", word)]
