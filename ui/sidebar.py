"""Under the menu: which wordnet and store are open, and the choice of another."""

from sensegraph.ui import lexicons, pickers
from sensegraph.ui.text import counted, show, tag


def render() -> None:
    """Runs before the page, which then gets the graph and language that are picked here."""
    pickers.graph_picker()
    lexicon = lexicons.current()
    pickers.language_picker(lexicon)
    manifest, location = lexicon.manifest, lexicon.location
    sizes = [counted(manifest.nodes.get(label, 0), label.lower()) for label in ("Synset", "Word")]
    lines = [*sizes, location[:1].upper() + location[1:]]
    show(
        tag(
            "div",
            tag("strong", manifest.name),
            (tag("div", line, class_="sg-muted") for line in lines),
            class_="sg-store",
        )
    )
