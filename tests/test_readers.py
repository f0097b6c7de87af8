import conllu
import pytest

from seqviz import InputError, read_corpus, read_table
from seqviz.data import files
from seqviz.data.samples import ENGLISH_POS
from seqviz.data.table import parse_table

ODD_WORDS = ["<s>", "</s>", "$", "*a*", "NA", "None", "007", "1", "10", "=1+1", "![x](y)"]
TABLE = "outlook,wind,play\nsunny,weak,no\nrain,?,yes\n多云,strong,yes\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "file.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


def conllu_row(index, word, tag):
    return "\t".join([index, word, "_", tag, *"______"]) + "\n"


@pytest.mark.parametrize(
    ("name", "sentences", "tokens"),
    [
        ("ewt-train", 12_544, 204_577),
        ("ewt-dev", 2_001, 25_147),
        ("ewt-test", 2_077, 25_094),
        ("gsd-dev", 500, 12_663),
        ("gsd-test", 500, 12_012),
        ("uner-train", 3_997, 98_616),
        ("uner-test", 500, 12_012),
        ("wnut-train", 3_394, 62_730),
        ("wnut-test", 1_287, 23_394),
    ],
)
def test_catalogue_corpora_have_their_published_sizes(real_data, name, sentences, tokens):
    corpus = read_corpus(real_data(name))
    assert (len(corpus), sum(len(sentence.words) for sentence in corpus)) == (sentences, tokens)
    if name.startswith(("uner", "wnut")):
        assert {label[0] for sentence in corpus for label in sentence.labels} == set("BIO")


@pytest.mark.parametrize("name", ["ewt-dev", "gsd-dev"])
def test_conllu_reads_as_the_conllu_package_does(real_data, name):
    parsed = conllu.parse(real_data(name).read_text("utf-8"))
    tokens = [[token for token in s if isinstance(token["id"], int)] for s in parsed]
    expected = [([t["form"] for t in s], [t["upos"] for t in s]) for s in tokens]
    assert read_corpus(real_data(name)) == expected


def test_catalogue_tables(real_data):
    votes, mushrooms = read_table(real_data("votes")), read_table(real_data("mushrooms"))
    assert (len(votes.rows), len(votes.columns), votes.labels.count("democrat")) == (435, 16, 267)
    assert {cell for row in votes.rows for cell in row} == {"y", "n", None}
    assert (len(mushrooms.rows), len(mushrooms.columns)) == (8124, 22)


def test_the_sample_corpus_uses_every_universal_tag():
    corpus = read_corpus(ENGLISH_POS)
    assert len({tuple(sentence.words) for sentence in corpus}) == len(corpus) >= 300
    assert len({label for sentence in corpus for label in sentence.labels}) == 17


def test_ranges_and_empty_nodes_are_not_tokens(saved):
    rows = [("1-2", "it's", "_"), ("1", "it", "P"), ("2", "'s", "A"), ("2.1", "x", "_")]
    content = "# text = it's\n" + "".join(
        conllu_row(*row) for row in [*rows, ("3", "New York", "N")]
    )
    assert read_corpus(saved(content)) == [(["it", "'s", "New York"], ["P", "A", "N"])]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_hash_may_begin_a_word(saved, gap):
    content = f"-DOCSTART- O\n\n# a long remark\n#nlp{gap}X\nrocks{gap}V\n \n#{gap}S\n"
    assert read_corpus(saved(content)) == [(["#nlp", "rocks"], ["X", "V"]), (["#"], ["S"])]


def test_the_last_slash_ends_the_word(saved):
    [sentence] = read_corpus(saved("1/2/NUM and/or/CCONJ //PUNCT"))
    assert sentence == (["1/2", "and/or", "/"], ["NUM", "CCONJ", "PUNCT"])


def test_odd_words_stay_as_typed(saved):
    columns = "".join(f"{word}\t{word}\n" for word in ODD_WORDS)
    assert read_corpus(saved(columns)) == [(ODD_WORDS, ODD_WORDS)]
    table = read_table(saved("word\tlabel\n" + columns), label="label")
    assert [row[0] for row in table.rows] == table.labels == ODD_WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no sentences"),
        ("a/X b/Y\nc/X d\n", "Line 2: “d” lacks"),
        ("a\tX\nb\tY\nc\n", "Line 3 has 1 columns"),
        ("Just some words.\nWith no labels on them at all.\n", "no labels"),
        (conllu_row("1", "a", "_"), "Line 1: “a” lacks"),
        (conllu_row("1", "a", "X") * 2, "blank line missing"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe", "not a text file"),
    ],
)
def test_a_bad_corpus_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus(saved(content))


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (TABLE, "utf-8"),
        (TABLE, "utf-8-sig"),
        (TABLE.replace("\n", "\r\n"), "utf-16"),
        (TABLE.replace(",", ";"), "utf-8"),
        (TABLE.replace(",", "\t").replace("?", ""), "utf-8"),
        (TABLE.replace(",", " , ").replace("\n", " \n\n"), "utf-8"),
        ("Tennis diary,,\n,,\n" + TABLE + ",,\n", "utf-8"),
        (TABLE.replace("\n", ",,\n").replace("play", '"PLAY"'), "utf-8"),
    ],
)
def test_a_table_as_people_save_it(saved, content, encoding):
    table = read_table(saved(content, encoding), label="play")
    assert table.columns == ["outlook", "wind"]
    assert table.rows == [["sunny", "weak"], ["rain", None], ["多云", "strong"]]
    assert table.labels == ["no", "yes", "yes"]


def test_a_table_with_no_header(saved):
    table = read_table(saved("a,1\nb,2\n"), label=0, columns=["y", "x"])
    assert (table.columns, table.rows, table.labels) == (["x"], [["1"], ["2"]], ["a", "b"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,play\n", "no rows"),
        ("a,b\n1,2\n", "no column “play”. The columns are: a, b"),
        ("a,play\n1,2\n1,2,3\n", "Line 3 has 3 columns"),
        ("a,a,play\n1,2,3\n", "“a” is used twice"),
        ('a,play\n"1,2\n3,4\n', "Line 2 opens a quotation"),
        ("a,play\n1,2\na,play\n", "Line 3 repeats line 1"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(saved(content), label="play")


def test_missing_and_oversized_files_are_named(saved, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"nowhere\.txt"):
        read_corpus(tmp_path / "nowhere.txt")
    monkeypatch.setattr(files, "MAX_BYTES", 3)
    with pytest.raises(InputError, match="larger than the limit"):
        read_corpus(saved("a/X b/Y"))


def test_a_lemma_is_not_taken_for_the_label(saved):
    content = "1\tDogs\tdog\tNOUN\tNNS\n2\tbarked\tbark\tVERB\tVBD\n"
    assert read_corpus(saved(content)) == [(["Dogs", "barked"], ["NOUN", "VERB"])]


def test_words_joined_to_their_tags_by_underscores(saved):
    assert read_corpus(saved("the_D dog_N\na_D cat_N\n"))[1] == (["a", "cat"], ["D", "N"])


def test_an_encoding_can_be_given_for_a_file_too_short_to_tell(saved):
    assert read_corpus(saved("我/r 爱/v", "gbk"), encoding="gbk") == [(["我", "爱"], ["r", "v"])]


def test_few_symbols_or_one_label_do_not_move_the_columns(tmp_path):
    file = tmp_path / "corpus.txt"
    file.write_text("".join(f"{'HT'[n % 2]}\tcoin{n % 7}\n" for n in range(40)))
    assert read_corpus(file)[0].words[:2] == ["H", "T"]
    file.write_text("".join(f"word{n}\t{'NV'[n % 2]}\tO\n" for n in range(40)))
    assert set(read_corpus(file)[0].labels) == {"O"}


def test_a_typed_table_takes_the_marks_of_a_chinese_keyboard():
    table = parse_table(["天气,风,备注", "晴天，？,无", "雨天,微风,湿，冷"])
    assert table.rows == [["晴天", None, "无"], ["雨天", "微风", "湿，冷"]]
