"""One student works through a problem set, getting each question wrong and then right."""

from playwright.sync_api import expect

from seqviz.lessons import Text
from seqviz.practice.answers import Verdict
from seqviz.practice.kinds import KINDS, problem
from seqviz.practice.sheets import key_html, sheet_html

EN, SEED = Text("en"), 1


def box_of(page, kind, question):
    return page.locator(f".st-key-question-{kind}-{question.name}")


def first_mistake(question):
    name, typed = next(iter(question.answer.wrong_answers(EN).items()))
    return typed, EN(f"practice.mistakes.{name}")


def right_answer(question):
    return question.answer.spell(EN), "✓ Right"


def attempt(page, kind, reply):
    """Answer a problem's questions by keyboard, without waiting, and then read the feedback."""
    replies = [(box_of(page, kind, q), q, *reply(q)) for q in problem(kind, SEED, EN).questions]
    for box, question, typed, _ in replies:
        if isinstance(question.answer, Verdict):
            box.get_by_role("radio", name=typed).press("Space")
        else:
            box.get_by_role("textbox", name=question.prompt).fill(typed)
            page.keyboard.press("Enter")
    for box, _, _, feedback in replies:
        box.locator("[role=status]", has_text=feedback).wait_for()


def test_a_wrong_and_a_right_answer_of_each_kind(visit):
    page = visit("graphs?lang=en").page
    page.get_by_role("link", name="Practice", exact=True).click()
    for kind in KINDS:
        page.get_by_role("radio", name=EN(f"practice.{kind}.tab"), exact=True).press("Space")
        attempt(page, kind, first_mistake)
        attempt(page, kind, right_answer)
    expect(page.get_by_text("25 of 25 right")).to_be_visible()

    for name, make in ("sheet", sheet_html), ("key", key_html):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download the {name}").click()
        assert download.value.path().read_text("utf-8") == make(SEED, EN)

    question = problem("memm", SEED, EN).questions[0]
    assert question.place.link("en").mark  # its step works out another number
    page.get_by_role("radio", name=EN("practice.memm.tab"), exact=True).press("Space")
    box = box_of(page, "memm", question)
    with page.context.expect_page() as opened:
        box.get_by_role("link", name="Show me").press("Enter")
    player = opened.value.locator("[data-seqviz-player]")
    expect(player).to_have_attribute("data-step", str(question.place.step))
    expect(player.locator(".sv-formula")).to_contain_text(question.answer.spell(EN))
    expect(player.locator('[data-lit="focus"]').first).to_have_attribute(
        "data-mark", question.place.mark
    )
    expect(box.get_by_role("textbox")).to_have_value(question.answer.spell(EN))
