"""The API for verb frames and semantic roles."""

from sensegraph.api.comparing import Comparing
from sensegraph.graph.errors import NotLoadedError
from sensegraph.semantics.roles.frames import VerbFrames, verb_frames

__all__ = ["Labelling", "VerbFrames"]


class Labelling(Comparing):
    @property
    def has_frames(self) -> bool:
        """Whether PropBank and VerbNet were loaded with this wordnet."""
        return "Roleset" in self.manifest.nodes

    def frames(self, term: str) -> list[VerbFrames]:
        """The PropBank rolesets and VerbNet classes of each verb sense of a term."""
        if not self.has_frames:
            raise NotLoadedError(
                "This graph has no verb frames. Load it again with `sensegraph load --frames`."
            )
        return [verb_frames(self._store, synset) for synset in self.term(term, pos="v").synsets]
