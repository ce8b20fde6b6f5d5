"""The cards that the Corpus page is made of."""

from sensegraph.ui.text import show, tag


def panel(title: str, explanation: str, content: object) -> None:
    about = tag("p", explanation, class_="sg-muted")
    show(tag("section", tag("h2", title), about, content, class_="sg-card sg-panel"))
