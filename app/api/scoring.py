"""The API for many pairs at once."""

from sensegraph.api.comparing import Comparing


class Scoring(Comparing):
    pass
