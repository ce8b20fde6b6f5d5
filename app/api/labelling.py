"""The API for verb frames and semantic roles."""

from sensegraph.api.comparing import Comparing


class Labelling(Comparing):
    pass
