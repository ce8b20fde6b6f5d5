"""The Sunburst view: everything under a synset. A click zooms in, and the hub zooms out."""

from sensegraph import Lexicon
from sensegraph.api.browsing import Branch
from sensegraph.ui.drawing import sunburst
from sensegraph.ui.drawing.shapes import tip
from sensegraph.ui.messages import empty
from sensegraph.ui.navigation import link
from sensegraph.ui.pages.explore.pane import Pane
from sensegraph.ui.pages.explore.state import State
from sensegraph.ui.text import Html, join, separated, tag
from sensegraph.ui.theme import hue, tinted


def pane(lexicon: Lexicon, state: State) -> Pane:
    def href(synset: str) -> str:
        return state.href(node=synset)

    top = lexicon.subtree(state.node, least_share=sunburst.LEAST_SHARE)
    way = lexicon.sense_tree(state.node).graph
    above = list(way)[1:]
    crumbs = [
        link(href(id_), way.nodes[id_]["label"], data_tip=tip(id_, way.nodes[id_]))
        for id_ in reversed(above)
    ]
    trail = tag(
        "p", separated([*crumbs, tag("strong", top.synset.label)], " › "), class_="sg-crumbs"
    )
    if top.branches:
        rows = [_row(branch, n, href(branch.synset.id)) for n, branch in enumerate(top.branches)]
        picture = sunburst.sunburst(top, href, href(above[0]) if above else None)
        body = tag("div", picture, tag("div", rows, class_="sg-sizes sg-scroll"), class_="sg-below")
    else:
        up = link(href(above[0]), "See what is under its hypernym") if above else None
        body = empty(f"{top.synset.id} has no hyponyms", up)
    return Pane(
        join(trail, body), {"Hyponyms": top.query}, lambda: lexicon.descendants(state.node).graph
    )


def _row(branch: Branch, position: int, href: str) -> Html:
    synset = branch.synset
    return link(
        href,
        tag("span", synset.label),
        tag("small", f"{synset.below:,}") if synset.below else None,
        style=tinted(hue(position) if branch.share >= sunburst.LEAST_SHARE else "muted"),
        data_tip=tip(synset.id, synset.attributes()),
    )
