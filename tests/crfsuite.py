"""CRFsuite with seqviz's standard features, written as its users write them."""

from functools import cache

import pycrfsuite

from seqviz.data.words import shape

shape = cache(shape)


def attributes(words):
    lower, found = [word.lower() for word in words], []
    for t, word in enumerate(lower):
        own = ["bias", f"word={word}", f"shape={shape(words[t])}"]
        own += [f"prefix1={word[:1]}", f"prefix2={word[:2]}", f"prefix3={word[:3]}"]
        own += [f"suffix1={word[-1:]}", f"suffix2={word[-2:]}", f"suffix3={word[-3:]}"]
        own += (
            [f"previous={lower[t - 1]}"] if t else ["first word", "start"]
        )  # it has no start state
        own.append(f"next={lower[t + 1]}" if t + 1 < len(lower) else "last word")
        found.append(own)
    return found


def trainer(corpus, penalty):
    pairs = {"feature.possible_states": True, "feature.possible_transitions": True}
    peer = pycrfsuite.Trainer("lbfgs", {"c1": 0, "c2": penalty, **pairs}, verbose=False)
    for sentence in corpus:
        peer.append(attributes(sentence.words), sentence.labels)
    return peer
