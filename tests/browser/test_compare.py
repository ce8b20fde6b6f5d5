"""The Compare page, in a browser."""

from playwright.sync_api import expect

from tests.support.browser import go


def measure(page, name):
    return page.locator(f'[data-measure="{name}"]')


def enter_terms(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Find the subsumer").click()


def test_a_score_with_its_working(visit):
    page = visit("/compare")
    formula = page.locator(".sg-formula")
    expect(measure(page, "wup")).to_contain_text("dog.n.01 · cat.n.01")
    expect(measure(page, "wup")).to_contain_text("0.857")
    expect(formula).to_contain_text("=2·122·12+2+2=0.857")
    formula.get_by_text("up(a)").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("from dog.n.01 up to carnivore.n.01")
    formula.get_by_text("up(a)").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("from cat.n.01 up to carnivore.n.01")
    shared = page.locator('[data-synset="carnivore.n.01"]')
    expect(shared).to_contain_text("depth 12 · IC 5.97")

    measure(page, "resnik").click()
    expect(formula).to_contain_text("5.971")
    page.get_by_role("combobox", name="Information content").click()
    page.get_by_role("option", name="IC: brown", exact=True).click()
    expect(shared).to_contain_text("IC 7.91")
    expect(formula).to_contain_text("7.912")
    page.go_back()
    expect(formula).to_contain_text("5.971")

    page.get_by_role("link", name="Sense by sense").click()
    page.locator('.sg-heat a[data-tip^="frank.n.02 · cat.n.01"]').click()
    expect(measure(page, "path")).to_contain_text("frank.n.02 · cat.n.01")

    page.get_by_role("combobox", name="Second term").fill("hamburger")
    page.get_by_role("combobox", name="Second term").press("Enter")
    expect(measure(page, "path")).to_contain_text("frank.n.02 · ground_beef.n.01")
    page.get_by_role("link", name="+ pathlen").click()
    expect(measure(page, "pathlen")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="Formulas").click()
    expect(formula).to_have_count(7)


def test_phrases_reasons_and_several_terms(visit):
    page = visit("/compare?a=car.n.01&b=bicycle.n.01&measure=lesk")
    best = page.locator(".sg-phrase").first
    expect(best).to_contain_text("2² = 4")
    expect(best.locator("mark")).to_have_text(["wheeled vehicle"] * 2)
    expect(page.locator(".sg-total strong")).to_have_text("51")
    expect(measure(page, "lesk")).to_contain_text("51")
    page.get_by_text("stop words are not counted").click()
    expect(page.get_by_text("a, about, above")).to_be_visible()

    go(page, "/compare?a=good.a.01&b=bad.a.01")
    expect(measure(page, "wup")).to_contain_text("Adjectives have no taxonomy")
    expect(measure(page, "lesk")).to_have_attribute("aria-current", "true")

    go(page, "/compare?a=wlak&b=eat.v.01")
    page.get_by_role("alert").get_by_role("link", name="walk", exact=True).click()
    expect(page.locator('[data-synset="*ROOT*"]')).to_be_visible()

    page.get_by_role("link", name="Several terms").click()
    enter_terms(page, "Einstein, Newton, Darwin")
    expect(page.locator(".sg h2")).to_have_text("scientist.n.01")
    expect(page.locator(".sg-node.solid")).to_have_count(4)


def test_a_pasted_list_names_the_word_at_fault_and_takes_a_sense(visit):
    page = visit("/compare?mode=several")
    enter_terms(page, "1. dog\n2. cat\n\n3. quickly\n")
    expect(page.get_by_text("Remove or change “quickly”")).to_be_visible()

    enter_terms(page, "dog\ncat\nhorrse")
    expect(page.locator(".sg-notice")).to_contain_text("Left out, as not in WordNet 3.0:horrse")
    page.locator(".sg-notice").get_by_role("link", name="horse", exact=True).click()
    expect(page.locator('[data-term="horrse"]')).to_contain_text("as horse.n.01")
    expect(page.locator(".sg h2")).to_have_text("placental.n.01")

    dog = page.locator('[data-term="dog"]')
    dog.get_by_text("Best of 8 senses").click()
    dog.get_by_role("link", name="andiron.n.01").click()
    expect(dog.locator("p")).to_contain_text("dog as andiron.n.01")
    expect(page.locator(".sg h2")).not_to_have_text("placental.n.01")
    page.go_back()
    expect(page.locator(".sg h2")).to_have_text("placental.n.01")


def test_a_measure_of_whole_words(visit, tiny_explorer, tiny_embedded):
    score = tiny_embedded.similarity("canine", "feline", measures="corpus")["corpus"]
    page = visit("/compare?a=canine&b=feline", at=tiny_explorer)
    page.get_by_role("link", name="+ corpus").click()
    expect(page.locator(".sg h2").first).to_have_text("Distributional")
    expect(measure(page, "corpus")).to_contain_text(score.note or f"{score.score:.3f}")
    page.get_by_role("link", name="Sense by sense").click()
    expect(page.get_by_text("scores whole words")).to_be_visible()


def test_the_nearest_lead_to_their_comparison(visit, tiny_explorer):
    page = visit("/compare?a=puppy&b=Newton&measure=path&view=nearest", at=tiny_explorer)
    expect(page.get_by_role("link", name="physicist.n.01")).to_be_visible()
    page.locator(".sg-ranking").get_by_role("link", name="dog.n.01").click()
    expect(page.locator('[data-measure="path"] strong')).to_have_text("0.500")
