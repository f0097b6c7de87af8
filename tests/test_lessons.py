"""The two languages say the same things."""

import re
import string

from seqviz.lessons import entries
from seqviz.locations import ROOT

EN, ZH = entries("en"), entries("zh")
MARKDOWN = (".intro", ".try", ".derivation")


def test_both_languages_have_every_entry():
    assert EN.keys() == ZH.keys()


def test_both_languages_take_the_same_values():
    def placeholders(entry):
        return {name for _, name, _, _ in string.Formatter().parse(entry) if name}

    plain = [key for key in EN if not key.endswith(MARKDOWN)]
    assert [key for key in plain if placeholders(EN[key]) != placeholders(ZH[key])] == []


def test_both_languages_display_the_same_formulas():
    def displayed(entry):
        return re.findall(r"\$\$(.*?)\$\$", re.sub(r"\\text\{.*?\}", "", entry), re.DOTALL)

    assert [key for key in EN if displayed(EN[key]) != displayed(ZH[key])] == []


def test_sentences_are_translated():
    sentences = [key for key in EN if len(EN[key].split()) > 6]
    assert [key for key in sentences if not re.search("[\u4e00-\u9fff]", ZH[key])] == []


def test_every_refusal_has_a_message():
    sources = (path.read_text("utf-8") for path in (ROOT / "seqviz").rglob("*.py"))
    keys = {key for source in sources for key in re.findall(r'InputError\(\s*"(\w+)"', source)}
    assert len(keys) > 20
    assert {key for key in keys if f"errors.{key}" not in EN} == set()
