"""The API for ad-hoc Cypher."""

from sensegraph.api.comparing import Comparing


class Querying(Comparing):
    pass
