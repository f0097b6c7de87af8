from playwright.sync_api import expect

FILL = "viterbi?scene=fill"
ODD = "<s> </s> $ *a* NA None 007 1 10 =1+1 ![x](y) the dog the <img/src=//x.test>"


def test_keys_and_buttons_step_with_no_server_call(visit):
    reader = visit(FILL)
    reader.page.wait_for_load_state("networkidle")
    sent, last = len(reader.sent), reader.steps - 1
    keys = ["ArrowRight", "PageDown", "ArrowLeft", "End", "ArrowRight", "PageUp", "Home", "PageUp"]
    for key, step in zip(keys, [1, 2, 1, last, last, last - 1, 0, 0], strict=True):
        reader.press(key)
        assert reader.step == step
    for action, step in ("next", 1), ("last", last), ("back", last - 1), ("first", 0):
        reader.page.locator(f'[data-action="{action}"]').click()
        assert reader.step == step
    reader.page.get_by_label("Step", exact=True).fill("4")
    assert reader.step == 4
    expect(reader.formula).to_contain_text("0.0504")
    assert len(reader.sent) == sent


def test_space_plays_to_the_end_and_pauses(visit):
    reader = visit(FILL)
    reader.press(" ", " ")
    expect(reader.page.get_by_role("button", name="Play (Space)", exact=True)).to_be_visible()
    reader.page.get_by_label("Speed").select_option("16")
    reader.press(" ")
    expect(reader.player).to_have_attribute("data-step", str(reader.steps - 1))


def test_going_back_undoes_what_steps_drew(visit):
    reader = visit(FILL)
    lines = reader.page.locator(".sv-link[data-mark]:not([data-style=gone])")
    values = reader.page.locator(".sv-value:visible")
    reader.press(*["ArrowRight"] * 4)
    assert (lines.count(), values.count()) == (2, 5)
    reader.press("End")
    assert (lines.count(), values.count()) == (8, 9)
    reader.press(*["ArrowLeft"] * (reader.steps - 5))
    assert (lines.count(), values.count()) == (2, 5)


def test_pointing_explains_a_cell_and_clicking_follows_it_back(visit):
    reader = visit(FILL)
    reader.press("End")
    reader.shape("cell:1,1").hover()
    expect(reader.formula).to_contain_text("0.28×0.3=0.084")
    assert reader.lit("focus") == {"cell:1,1"}
    inputs = {
        f"{name}:{pair}"
        for i in range(3)
        for name, pair in [("cell", f"0,{i}"), ("transition", f"{i},1")]
    }
    assert reader.lit("input") == inputs | {"emission:1,white", "word:1"}

    reader.shape("cell:1,1").click()
    reader.formula.locator('[data-term="cell:0,2"]').click()
    expect(reader.formula).to_contain_text("0.4×0.7=0.28")
    reader.page.keyboard.press("Escape")
    expect(reader.caption).to_contain_text("The best path is 3 3 3")


def test_the_step_survives_an_edit_a_resize_a_theme_and_a_language(visit):
    reader = visit(FILL)
    page = reader.page
    reader.press(*["ArrowRight"] * 4)
    page.get_by_role("button", name="Edit").click()
    cell = page.locator(".st-key-moves-3-1-en input")
    cell.fill("1.4")  # the start row now sums to 2
    reader.redrawn(lambda: cell.press("Enter"))
    expect(reader.formula).to_contain_text("0.49×0.3=0.147")
    page.get_by_role("heading").click()
    expect(cell).to_be_hidden()

    wide = reader.shape("cell:0,0").bounding_box()["width"]
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function(
        f"document.querySelector('.sv-cell').getBoundingClientRect().width > {1.2 * wide}"
    )

    number = page.locator('text[data-mark="cell:0,0"]')
    expect(number).to_have_css("fill", "rgb(28, 36, 48)")
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    reader.redrawn(page.get_by_role("menuitemradio", name="Dark").click)
    expect(number).to_have_css("fill", "rgb(233, 237, 242)")
    page.keyboard.press("Escape")

    reader.tab("中文")
    expect(reader.caption).to_contain_text("在位置 2")
    expect(reader.formula).to_contain_text("0.49×0.3=0.147")
    assert reader.step == 4
    assert "lang=zh" in page.url and "scene=fill" in page.url

    page.get_by_role("link", name="前向-后向算法").click()
    expect(reader.formula).to_contain_text("0.1×0.5=0.05")  # the edited model, forward
    page.get_by_role("link", name="维特比算法").click()
    expect(reader.player).to_have_attribute("data-step", "4")


def test_a_long_lattice_follows_the_current_cell(visit):
    reader = visit(f"{FILL}&example=casino")
    reader.page.get_by_label("Step", exact=True).fill("401")
    expect(reader.shape("cell:200,1")).to_be_in_viewport(ratio=0.99)
    expect(reader.shape("cell:199,0")).to_be_in_viewport(ratio=0.99)
    expect(reader.page.locator(".sv-gutter")).to_be_in_viewport(ratio=0.99)


def test_words_stay_as_typed_each_in_its_own_column(visit):
    reader = visit(f"{FILL}&example=tagger")
    reader.type("Type a sentence", ODD)
    words = reader.page.locator('text[data-mark^="word:"]')
    assert words.all_text_contents() == ODD.split()
    assert len(set(words.evaluate_all("all => all.map((n) => n.getAttribute('x'))"))) == len(
        ODD.split()
    )
    expect(reader.caption).to_contain_text("“<s>”")
    assert reader.player.locator("img, a, s").count() == 0


def test_an_old_value_is_explained_by_the_tables_it_came_from(visit):
    reader = visit("em?scene=by-hand")
    reader.press("ArrowRight", "ArrowRight")  # E, then M: the tables have moved on
    reader.shape("share:0,0").hover()
    expect(reader.formula).to_contain_text("0.5×0.6×0.6×0.6=0.108")
    expect(reader.page.locator(".sv-footer")).to_contain_text("values of step 2")
    assert not any(mark.startswith("theta") for mark in reader.lit("input"))
