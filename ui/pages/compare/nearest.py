"""The synsets or words nearest to each of the two terms, by the chosen measure."""

from collections.abc import Sequence

from sensegraph import Lexicon
from sensegraph.ui import messages
from sensegraph.ui.navigation import changed, link
from sensegraph.ui.rankings import ranking
from sensegraph.ui.text import Html, tag

_LISTED = 8


def lists(lexicon: Lexicon, terms: Sequence[str], measure: str, ic: str) -> Html:
    """Each entry leads to its own comparison with the term."""
    sections = []
    for term in dict.fromkeys(terms):
        with messages.progress():
            found = lexicon.nearest(term, measure=measure, k=_LISTED, ic=ic)
        rows = {}
        for row in found.to_dict("records"):
            other = row.get("synset") or row["word"]
            href = changed(a=term, b=other, sense_a=None, sense_b=None, view=None)
            remark = row.get("definition")
            if remark and row["sense"] != lexicon.term(term).synsets[0]:
                remark = f"near {row['sense']}: {remark}"
            rows[link(href, other)] = row["score"], remark
        sections += [tag("h3", f"Nearest to {term}"), ranking(rows), found.attrs.get("note")]
    return tag("div", sections, class_="sg-detail sg-nearest sg-scroll")
