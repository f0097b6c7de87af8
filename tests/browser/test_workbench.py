from playwright.sync_api import expect

import seqviz
from seqviz.data.samples import SAMPLE_CORPORA


def test_from_an_upload_to_a_reason_a_lattice_and_files(visit, tmp_path):
    reader, corpus = visit("workbench"), SAMPLE_CORPORA["sample-words"].read_text("utf-8")
    page = reader.page
    reader.redrawn(lambda: reader.upload("first.txt", b"Dogs/NOUN bark/VERB"))  # soon replaced
    reader.redrawn(lambda: reader.upload("<b>词.txt", corpus.replace("\n", "\r\n").encode("gbk")))
    expect(reader.player).to_contain_text("他们 | 研究 | 生命 | 的 | 起源")
    expect(reader.formula).to_contain_text("GB18030")

    reader.tab("Confusion")
    reader.redrawn(reader.shape("pair:3,0").click)
    expect(reader.caption).to_contain_text("that are S, CRF takes these for B")
    page.get_by_role("button", name="Download").click()
    model = reader.download(page.get_by_role("button", name="CRF", exact=True).click).path()
    labelled = reader.download(page.get_by_role("button", name="CoNLL").click).path()
    guesses = seqviz.read_corpus(labelled, label=-1)
    assert seqviz.load_model(model).tag([s.words for s in guesses]) == [s.labels for s in guesses]
    page.keyboard.press("Escape")

    reader.redrawn(page.locator('td[data-mark^="token:"]').first.click)
    expect(reader.caption).to_contain_text("” B. Here is its best path's score")
    expect(reader.caption).to_contain_text("the best path with S there")
    reader.type("Type a sentence", "他们研究生命")
    reader.redrawn(reader.shape("tag:2,1").click)
    expect(reader.caption).to_contain_text("HMM labels “们” E")
    page.get_by_role("button", name="Viterbi →").click()
    expect(page.get_by_label("Type a sentence")).to_have_value("他们研究生命")
    expect(reader.caption).to_contain_text("A path can begin with")

    # No link can carry this, so it is saved, and a fresh browser opens the file.
    reader.press("End")
    saved = reader.download(page.get_by_role("button", name="Save as a file").click)
    other = visit("viterbi", fresh=True)
    other.page.get_by_role("button", name="Teach").click()
    other.upload(saved.suggested_filename, saved.path().read_bytes(), "stPopoverBody")
    expect(other.player).to_have_text(reader.player.text_content())


def test_training_leaves_others_free_and_stops_when_its_visitor_goes(visit, real_data):
    real_data("ewt-train")
    reader, training = visit("viterbi"), []
    for _ in "12":  # as many as may train at once, each for minutes
        page = reader.page.context.new_page()
        page.goto(f"{reader.server}/workbench?scene=compare&data=ewt-train")
        expect(page.get_by_text("Training: step")).to_be_visible(timeout=60_000)
        training.append(page)
    reader.type("Observations", "white white")
    for page in training:
        page.close()
    reader.open("workbench?scene=data&data=gsd-dev").page.get_by_role(
        "radio", name="Compare"
    ).click()
    expect(reader.page.get_by_text("Training: step")).to_be_visible()
    reader.page.get_by_role("button", name="Cancel").click()
    expect(reader.page.get_by_text("Training was cancelled")).to_be_visible()
