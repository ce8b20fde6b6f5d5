"""The API for looking around the graph."""

from sensegraph.api.comparing import Comparing


class Browsing(Comparing):
    pass
