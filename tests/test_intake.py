"""Files as people bring them to the workbench."""

import io
import zipfile

import openpyxl
import pytest

from seqviz import InputError, read_corpus, read_table
from seqviz.data import intake as taking
from seqviz.data.catalogue import CATALOGUE
from seqviz.data.files import File
from seqviz.data.intake import Choices, take_in
from seqviz.data.limits import ON_A_PAGE
from seqviz.data.own import Corpus, OwnTable, Prose
from seqviz.data.samples import SAMPLE_CORPORA, iris
from seqviz.locations import ROOT

CLEAN = [
    (["The", "dog", ",", "007"], ["D", "N", "P", "N"]),
    (['"', "NA", "runs"], ["P", "N", "V"]),
    (["A", "dog"], ["D", "N"]),
]
ROWS = [(n, w, y) for n, s in enumerate(CLEAN, 1) for w, y in zip(*s, strict=True)]
NUMBERED = [(n, CLEAN[n - 1][0].index(w) + 1, w, y) for n, w, y in ROWS]
FIRST_ONLY = [(f"Sentence: {n}" * (w == CLEAN[n - 1][0][0]), w, y) for n, w, y in ROWS]


def delimited(rows, gap=","):
    def quoted(cell):
        return '"' + cell.replace('"', '""') + '"' if cell in (gap, '"') else cell

    return "".join(gap.join(quoted(str(cell)) for cell in row) + "\n" for row in rows)


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([cell if cell != "" else None for cell in row])
    book.save(out)
    return out.getvalue()


def blocks(line):
    return "".join(
        "".join(line.format(t, w, y) for t, (w, y) in enumerate(zip(*s, strict=True), 1)) + "\n"
        for s in CLEAN
    )


def taken(content, **choices):
    content = content if isinstance(content, bytes) else content.encode()
    return take_in(File("mine.txt", content), Choices(**choices))


HEADER = ("sentence", "word", "tag")
CORPORA = {
    "conllu": blocks("{}\t{}\t_\t{}\t_\t_\t0\t_\t_\t_\n"),
    "tabs": blocks("{1}\t{2}\n"),
    "spaces, index, comments": "# a remark\n" + blocks("{} {}  {}\n"),
    "columns under a header": "Word\tTag\n" + blocks("{1}\t{2}\n"),
    "joined": "".join(" ".join(map("{}/{}".format, *s)) + "\n" for s in CLEAN),
    "csv": delimited([HEADER, *ROWS]),
    "csv, no header": delimited(ROWS),
    "csv, a header of other names": delimited([("satz", "wort", "art"), *ROWS]),
    "csv, other order": delimited([row[::-1] for row in [HEADER, *ROWS]]),
    "tsv, a bare quotation mark": delimited([HEADER, *ROWS], "\t").replace('""""', '"'),
    "ids on first rows": delimited([("Sentence #", "WORD", "Tag"), *FIRST_ONLY]),
    "ids on first rows, no header": delimited(FIRST_ONLY, "\t"),
    "title and empty rows": delimited(
        [("Ours", "", ""), (), HEADER, *ROWS[:2], (), *ROWS[2:]], ";"
    ),
    "chinese header": delimited([("句子", "词", "词性"), *ROWS]),
    "utf-16": delimited([HEADER, *ROWS], "\t").replace("\n", "\r\n").encode("utf-16"),
    "xlsx": workbook(a=[("Ours",), (), HEADER, *FIRST_ONLY]),
    "xlsx, no header": workbook(a=ROWS),
    "xlsx, empty rows for ids": workbook(
        a=[r.split("\t") for r in blocks("{1}\t{2}\n").split("\n")]
    ),
    "semicolons, empty rows for ids": blocks("{1};{2}\n"),
    "token numbers for ids": delimited([("id", "word", "tag"), *(row[1:] for row in NUMBERED)]),
    "ids and token numbers, no header": delimited(NUMBERED),
    "an index from 0": "\n".join(
        "".join(f"{t} {w} {y}\n" for t, (w, y) in enumerate(zip(*s, strict=True))) for s in CLEAN
    ),
    "tabs, as Excel quotes": blocks("{1}\t{2}\n").replace('"', '""""').replace(",", '","'),
    "tabs, as R quotes": blocks('"{1}"\t"{2}"\n').replace('"""', '""""'),
}


@pytest.mark.parametrize("name", CORPORA)
def test_every_form_of_a_corpus_reads_alike(name, tmp_path):
    intake = taken(CORPORA[name])
    assert intake.error is None and intake.data.sentences == CLEAN
    (tmp_path / "file").write_bytes(intake.file.content)
    assert read_corpus(tmp_path / "file") == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_spaced_chinese_is_segmentation(encoding):
    intake = taken(SAMPLE_CORPORA["sample-words"].read_text("utf-8").encode(encoding))
    assert intake.used.task == "segmentation"
    assert intake.data.sentences[2] == ([*"这位研究生学习很努力。"], [*"SSBMEBESBES"])


@pytest.mark.parametrize(
    ("content", "kind", "format"),
    [
        ("我 爱 北京 。\n他 在 家 。\n", Corpus, "segmented"),
        ("我 代词\n爱 动词\n", Corpus, "columns"),
        ("我爱北京，他在家里看书。\n今天的天气很好，我们去公园。\n", Prose, "text"),
        (
            "It was late, and the dog slept on the mat.\nThen it woke, and ran far away.\n",
            Prose,
            "text",
        ),
        ("The dog runs.\nA cat sleeps.\n", Prose, "text"),
        ("day,wind,play\n2020/01/02,very_weak,no\n2020/01/03,strong,yes\n", OwnTable, "table"),
        ("id\toutlook\tplay\n1\tsunny\tno\n2\train\tyes\n3\train\tno\n", OwnTable, "table"),
        (iris().replace(",", "\t"), OwnTable, "table"),
    ],
)
def test_what_a_file_is_taken_for(content, kind, format):
    intake = taken(content, encoding="utf-8")
    assert (type(intake.data), intake.used.format) == (kind, format)


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_catalogue_reads_on_the_page_as_in_python(real_data, name):
    path = real_data(name)
    data = take_in(File.at(path), Choices()).data
    if CATALOGUE[name].columns:
        assert data.table == read_table(path)
    else:
        assert data.sentences == read_corpus(path)


def test_ewt_train_fits_with_its_penn_tags(real_data):
    corpus = take_in(File.at(real_data("ewt-train")), Choices(label=4)).data
    assert (corpus.tokens, len(corpus.labels)) == (204_577, 49)


def test_any_chinese_corpus_gives_segmentation_data():
    corpus = taken("北京/ns 很/d 大/a", task="segmentation", encoding="utf-8").data
    assert corpus.sentences == [([*"北京很大"], [*"BESS"])]


@pytest.mark.parametrize("mark", ["/", " / ", "/ ", " | "])
def test_chinese_may_be_cut_by_a_mark(mark):
    spaced = SAMPLE_CORPORA["sample-words"].read_text("utf-8")
    assert taken(spaced.replace(" ", mark)).data.sentences == taken(spaced).data.sentences


@pytest.mark.parametrize("end", ["]nt", "]/nt"])
def test_the_brackets_of_a_compound_are_no_part_of_its_words(end):
    corpus = taken(f"[北京/ns 大学/n{end} [/w 好/a ]/w", encoding="utf-8").data
    assert corpus.sentences == [(["北京", "大学", "[", "好", "]"], ["ns", "n", "w", "a", "w"])]


@pytest.mark.parametrize("line", ["{1}\t{0}\n", "{0}\t{1}\tchecked\n"])
def test_the_label_need_not_come_last(line):
    clean = read_corpus(SAMPLE_CORPORA["sample-entities"])
    assert taken("\n".join("".join(map(line.format, *s)) for s in clean)).data.sentences == clean


def test_a_header_of_unknown_names_is_pointed_out():
    columns = SAMPLE_CORPORA["sample-entities"].read_text("utf-8")
    assert taken("Wort\tArt\n" + columns).heading == ("Wort", "Art")
    assert taken(columns).heading is None


@pytest.mark.parametrize("path", sorted(ROOT.glob("sample_data/tables/*")), ids=lambda p: p.name)
@pytest.mark.parametrize("gap", [",", "\t"])
def test_the_textbooks_tables_are_taken_for_tables(path, gap):
    assert taken(path.read_text("utf-8").replace(",", gap)).data.table == read_table(path, -1)


def test_entities_that_begin_with_i_are_given_their_b():
    intake = taken("Ann/I-PER Lee/I-PER Bo/B-PER in/O Rome/I-LOC")
    assert intake.data.sentences[0].labels == ["B-PER", "I-PER", "B-PER", "O", "B-LOC"]
    assert intake.repaired == 2


IRIS = [line.split(",") for line in iris().splitlines()]
TABLES = {
    "semicolons and decimal commas": iris().replace(",", ";").replace(".", ","),
    "tabs and decimal commas": iris().replace(",", "\t").replace(".", ","),
    "a title of two cells": "Irises,1936\n\n" + iris(),
    "an id column": delimited([["Id", *IRIS[0]], *([n * 7, *r] for n, r in enumerate(IRIS[1:]))]),
    "an unnamed index": delimited([["", *IRIS[0]], *([n, *r] for n, r in enumerate(IRIS[1:]))]),
    "names": delimited([["who", *IRIS[0]], *([f"p{n}x", *r] for n, r in enumerate(IRIS[1:]))]),
    "xlsx": workbook(a=[("Irises",), *IRIS]),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_form_of_a_table_reads_alike(name):
    assert taken(TABLES[name]).data.table == taken(iris()).data.table


def test_a_table_without_a_header_keeps_its_first_row():
    intake = taken(delimited(IRIS[1:]))
    assert intake.used.header is False and intake.kinds == ["number"] * 4 + ["category"]
    assert intake.data.table.rows[0] == IRIS[1][:4] and len(intake.data.table.rows) == 150


def test_na_is_missing_among_numbers_and_text_elsewhere():
    table = taken(delimited([*IRIS, ["NA", "", "?", "1.0", "NA"]])).data.table
    assert (table.rows[-1], table.labels[-1]) == ([None, None, None, "1.0"], "NA")


def test_values_that_may_be_slips_are_pointed_out():
    assert taken(iris().replace("setosa", "Setosa.", 1)).lookalikes == ["Setosa.", "setosa"]
    assert taken(iris()).lookalikes == []


def bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(49_000_000))
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (delimited([HEADER, *ROWS, ROWS[0]]), "Line 11 goes back to sentence “1”"),
        (delimited([HEADER, (1, "a", ""), *ROWS]), "Line 2: “a” lacks"),
        (delimited([HEADER, *ROWS]) + "3,,,P\n", "Line 11 has 4 columns"),
        (delimited([*IRIS, ['"1,250"', *IRIS[1][1:]]]), "Line 152: .* “1,250” is not clearly"),
        (workbook(a=ROWS)[:-30], "mine.txt is damaged"),
        (bomb(), "mine.txt unpacks to more than the limit of 48 MB"),
        (
            "".join(f"w{n}\tX\n" for n in range(1001)),
            "line 1001 a sentence reaches 1,001 tokens, and the limit is 1,000",
        ),
        ("".join(f"a/T{n}\n" for n in range(101)), "label number 101, “T100”"),
        ("a,b\n" + "x,y\n" * 20_001, "limit is 20,000"),
        (("x," * 100 + "y\n") * 3, "101 columns"),
        ("\n" * 1_000_001 + "a/X", "limit is 1,000,000"),
        ("  \n", "no sentences"),
        (
            "text,label\nwin a free prize now,spam\nsee you at the station,ham\n",
            "Line 2 has a whole",
        ),
    ],
    ids=range(13),
)
def test_a_refusal_names_its_cause(content, cause):
    intake = taken(content)
    assert intake.data is None
    with pytest.raises(InputError, match=cause):
        raise intake.error


@pytest.mark.parametrize(
    ("limit", "cause"), [("tokens", "9 tokens"), ("weights", "Features times")]
)
def test_the_limits_on_size(monkeypatch, limit, cause):
    monkeypatch.setattr(taking, "ON_A_PAGE", ON_A_PAGE._replace(**{limit: 8}))
    assert cause in str(taken(CORPORA["tabs"]).error)


@pytest.mark.parametrize(
    ("limit", "rows", "cause"),
    [("tokens", [HEADER, *ROWS], "reaches 9 tokens"), ("rows", IRIS, "reaches 150 rows")],
)
def test_a_workbook_is_counted_before_it_is_read(monkeypatch, limit, rows, cause):
    monkeypatch.setattr(taking, "ON_A_PAGE", ON_A_PAGE._replace(**{limit: 3}))
    assert cause in str(taken(workbook(a=rows)).error)


def test_of_several_sheets_python_asks_which(tmp_path):
    path = tmp_path / "two.xlsx"
    path.write_bytes(workbook(notes=[("see", "over")], data=[HEADER, *ROWS]))
    with pytest.raises(InputError, match="data, notes"):
        read_corpus(path)
    assert read_corpus(path, sheet="data") == CLEAN
    assert taken(path.read_bytes()).sheets == ["data", "notes"]
