from seqviz.lessons import Text, entries
from seqviz.scenes.glossary import TERMS, glossary_markdown
from tests.test_pages import scenes_of


def test_every_term_is_listed_with_a_scene_that_exists():
    written = {key.split(".")[2] for key in entries("en") if key.startswith("glossary.terms.")}
    assert set(TERMS) == written
    places = [place.split("/") for place in TERMS.values()]
    assert [(page, scene) for page, scene in places if scene not in scenes_of(page)] == []


def test_a_search_finds_a_term_in_either_language_and_not_in_its_link():
    found = glossary_markdown(Text("en"), "{}#{}".format, "最大团")
    assert "[maximal clique](graphs#undirected)" in found and "collider" not in found
    assert glossary_markdown(Text("en"), "{}#{}".format, "graphs#") == "No term matches."
