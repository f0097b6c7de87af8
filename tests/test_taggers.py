import pytest
from numpy.testing import assert_allclose

from seqviz import InputError, read_corpus, train
from seqviz.data.corpus import Sentence
from seqviz.data.samples import ENGLISH_POS
from seqviz.data.words import shape, split_sentence
from seqviz.taggers import MODELS


def corpus(*lines):
    pairs = ([token.split("/") for token in line.split()] for line in lines)
    return [Sentence(*map(list, zip(*sentence, strict=True))) for sentence in pairs]


@pytest.fixture(scope="module")
def sample_tagger():
    return train("hmm", read_corpus(ENGLISH_POS))


def test_unsmoothed_training_is_counting():
    hmm = train("hmm", corpus("a/X b/Y", "b/X b/X a/Y", "a/Y"), smoothing=0).hmm
    assert_allclose(hmm.start, [2 / 3, 1 / 3])
    assert_allclose(hmm.transition, [[1 / 3, 2 / 3], [0, 0]])
    assert_allclose(hmm.stop, [0, 1])
    assert_allclose(hmm.emission[:, :2], [[1 / 3, 2 / 3], [2 / 3, 1 / 3]])


def test_smoothed_tables_are_distributions(sample_tagger):
    hmm = sample_tagger.hmm
    assert_allclose(hmm.emission.sum(axis=1), 1, rtol=1e-12)
    assert_allclose(hmm.transition.sum(axis=1) + hmm.stop, 1, rtol=1e-12)
    assert hmm.emission.min() > 0


def test_a_label_with_no_successor_gives_a_usable_model():
    tagger = train("hmm", corpus("the/D dog/N"))
    assert tagger.tag([["the", "dog", "the", "dog"]]) == [["D", "N", "D", "N"]]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("lines", [("a/X b/Y", "b/Z a/Y b/X"), ("a/B-X b/I-X", "b/O a/B-X b/O")])
def test_marginals_of_many_sentences_are_those_of_their_lattices(model, lines):
    tagger, sentences = train(model, corpus(*lines)), [["b", "a"], [], ["c"], ["a", "b", "b"]]
    for words, found in zip(sentences, tagger.marginals(sentences), strict=True):
        assert found.shape == (len(words), 3)
        if words:
            assert_allclose(found, tagger.lattice(words).marginals, atol=1e-12)
    assert tagger.marginals([]) == tagger.tag([]) == []


def test_an_unseen_word():
    sentences, words = corpus("the/D dog/N runs/V"), ["the", "cat", "runs"]
    tagger = train("hmm", sentences)
    assert tagger.tag([words]) == [["D", "N", "V"]]
    assert tagger.unseen(words) == [False, True, False]
    with pytest.raises(InputError, match="“cat”"):
        train("hmm", sentences, smoothing=0).tag([words])


def test_unsmoothed_tagging_refuses_an_impossible_sentence():
    with pytest.raises(InputError, match="position 1"):
        train("hmm", corpus("the/D dog/N"), smoothing=0).tag([["the", "dog"], ["dog", "the"]])


def test_unseen_words_are_judged_by_their_spelling(sample_tagger):
    words = ["We", "blorfed", "4711", "cups", "in", "Zanzibar", "."]
    assert sample_tagger.tag([words]) == [["PRON", "VERB", "NUM", "NOUN", "ADP", "PROPN", "PUNCT"]]


def test_tagging_agrees_with_the_lattice_and_keeps_empty_sentences(sample_tagger):
    sentences = [sentence.words for sentence in read_corpus(ENGLISH_POS)[:40]]
    expected = [sample_tagger.lattice(words).best_path for words in sentences]
    assert sample_tagger.tag([[], *sentences, []]) == [[], *expected, []]
    assert sample_tagger.tag([]) == []


def test_misuse_is_named(sample_tagger):
    with pytest.raises(InputError, match="list of words"):
        sample_tagger.tag(["Time", "flies"])
    with pytest.raises(InputError, match="no model called “svm”"):
        train("svm", corpus("a/X"))
    with pytest.raises(InputError, match="no sentences"):
        train("hmm", [])
    with pytest.raises(InputError, match="Smoothing is -1"):
        train("hmm", corpus("a/X"), smoothing=-1)


def test_shape():
    assert [shape(word) for word in ("McCoy", "3.14", "U.S.", "北京")] == [
        "XxXx",
        "d.d",
        "X.X.",
        "x",
    ]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('She said, "I don\'t know..."', 'She said , " I do n\'t know ... "'),
        ("It's $3.50 (50%) in the U.S.", "It 's $ 3.50 ( 50 % ) in the U.S."),
        ("<s> </s> $ *a* NA None 007 =1+1 ![x](y)", "<s> </s> $ *a* NA None 007 =1+1 ![x](y)"),
        ("yes,no—maybe 'so'", "yes , no — maybe ' so '"),
        ("他在北京大学学NLP。", "他 在 北京 大学 学 NLP 。"),
    ],
)
def test_a_typed_sentence_is_cut_into_words(typed, words):
    assert split_sentence(typed, {"U.S.", "北京", "大学"}) == words.split()
