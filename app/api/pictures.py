"""Choosing the picture that `Lexicon.draw` returns."""

from typing import cast

from sensegraph.api import comparing
from sensegraph.api.parts import Parts
from sensegraph.base.errors import InputError
from sensegraph.base.progress import tell
from sensegraph.drawing import routes, scene_picture
from sensegraph.drawing.scene import Browsable, Scene
from sensegraph.drawing.shapes import Picture
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.lookup.given_objects import TermLike
from sensegraph.semantics.similarity.results import Comparison, Score, Subsumer


def draw(
    lexicon: Browsable,
    parts: Parts,
    terms: tuple[TermLike | Comparison | Score | Subsumer, ...],
    pos: str | None,
    ic: str | None,
) -> Picture:
    """Return the picture of one term's neighbourhood, or of the routes that join several."""
    if not terms:
        raise InputError("Give a term to draw, or several to compare.")
    found, texts = terms[0], cast(tuple[TermLike, ...], terms)
    if len(terms) == 2:
        found = comparing.similarity(parts, texts[0], texts[1], "path", pos, None, None)
    elif len(terms) > 2:
        found = comparing.lcs(parts, texts, pos)
    if isinstance(found, Comparison):
        found = next((score for score in found.values() if score.lcs), next(iter(found.values())))
    if not isinstance(found, Score | Subsumer):
        [term] = parts.terms.require([found], read_pos(pos))
        return scene_picture.picture(Scene(lexicon, term.synsets[0]))
    if found.lcs is None:
        raise InputError(f"There are no routes to draw. {found.note or 'No ancestor was used.'}")
    synsets = (found.a, found.b) if isinstance(found, Score) else found.synsets
    drawn = synsets[: routes.MOST_ROUTES]
    if len(drawn) < len(synsets):
        tell(f"Of {len(synsets):,} terms, the first {len(drawn)} are drawn.")
    return routes.picture(comparing.routes(parts, drawn, found.lcs, ic), ", ".join(drawn))
