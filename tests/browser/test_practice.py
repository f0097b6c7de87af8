"""One student works through a problem set, getting each question wrong and then right."""

from playwright.sync_api import expect

from seqviz.lessons import Text
from seqviz.practice.answers import Verdict
from seqviz.practice.kinds import KINDS, problem
from seqviz.practice.sheets import key_html, sheet_html

EN, SEED = Text("en"), 1


def answer(box, question, typed):
    """By keyboard."""
    if isinstance(question.answer, Verdict):
        box.get_by_role("radio", name=typed).press("Space")
    else:
        box.get_by_role("textbox").fill(typed)
        box.get_by_role("textbox").press("Enter")


def test_a_wrong_and_a_right_answer_of_each_kind(visit):
    reader = visit("?lang=en")
    page, asked = reader.page, 0
    page.get_by_role("link", name="Practice", exact=True).first.click()
    for kind in KINDS:
        page.get_by_role("radio", name=EN(f"practice.{kind}.tab"), exact=True).click()
        for question in problem(kind, SEED, EN).questions:
            box = page.locator(f".st-key-question-{kind}-{question.name}")
            mistake, wrong = next(iter(question.answer.wrong_answers(EN).items()))
            answer(box, question, wrong)
            expect(box.get_by_role("status")).to_contain_text(EN(f"practice.mistakes.{mistake}"))
            answer(box, question, question.answer.spell(EN))
            expect(box.get_by_role("status")).to_contain_text("✓ Right")
            asked += 1
    expect(page.get_by_text(f"{asked} of {asked} right")).to_be_visible()

    for name, make in ("sheet", sheet_html), ("key", key_html):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download the {name}").click()
        assert download.value.path().read_text("utf-8") == make(SEED, EN)

    with page.context.expect_page() as opened:
        box.get_by_role("link", name="Show me").press("Enter")
    player = opened.value.locator("[data-seqviz-player]")
    expect(player).to_have_attribute("data-step", str(question.place.step))
    expect(player.locator(".sv-formula")).to_contain_text(question.answer.spell(EN)[:4])
    expect(box.get_by_role("textbox")).to_have_value(question.answer.spell(EN))
