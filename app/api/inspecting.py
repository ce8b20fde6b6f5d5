"""The API for exporting and checking a wordnet."""

from sensegraph.api.comparing import Comparing


class Inspecting(Comparing):
    pass
