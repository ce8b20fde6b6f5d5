"""The API for word sense disambiguation."""

from sensegraph.api.comparing import Comparing


class Disambiguating(Comparing):
    pass
