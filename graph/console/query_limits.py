"""The time, memory and rows that one query may take."""

import math
import os
from dataclasses import dataclass, field
from typing import Any

from sensegraph.base.errors import InputError, QueryError

MEGABYTE = 2**20
DEFAULTS = {"seconds": 10, "megabytes": 1024, "rows": 10_000}
CEILINGS = {"seconds": 10**6, "megabytes": 10**7, "rows": 10**10}


def variable(limit: str) -> str:
    """Return the name of the environment variable that replaces a limit's default."""
    return f"SENSEGRAPH_CYPHER_{limit.upper()}"


def how_to_raise(limit: str) -> str:
    return f"raise the limit with --{limit}, Limits({limit}=...) or {variable(limit)}"


class LimitError(QueryError):
    """A query was stopped at the field of `Limits` that `limit` names. `cause` says just that."""

    def __init__(self, cause: str, limit: str) -> None:
        super().__init__(f"{cause} Narrow it, or {how_to_raise(limit)}.")
        self.cause, self.limit = cause, limit


def _checked(limit: str, value: Any, source: str) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    whole = limit != "seconds"
    if not 0 < number <= CEILINGS[limit] or (whole and not number.is_integer()):
        raise InputError(
            f"{source} is {value!r}. Give a {'whole ' * whole}number above 0 "
            f"and at most {CEILINGS[limit]:,}."
        )
    return int(number) if whole else number


def _default(limit: str) -> Any:
    return _checked(limit, os.environ.get(variable(limit)) or DEFAULTS[limit], variable(limit))


@dataclass(frozen=True)
class Limits:
    """A limit that is left out comes from its `SENSEGRAPH_CYPHER_*` variable, else its default."""

    seconds: float = field(default_factory=lambda: _default("seconds"))
    """A query that runs longer is stopped. 10 by default."""
    megabytes: int = field(default_factory=lambda: _default("megabytes"))
    """A query that needs more memory is stopped. 1,024 by default."""
    rows: int = field(default_factory=lambda: _default("rows"))
    """Rows past these are left out, and the result says so. 10,000 by default."""

    def __post_init__(self) -> None:
        for limit in DEFAULTS:
            value = _checked(limit, getattr(self, limit), f"The limit on {limit}")
            object.__setattr__(self, limit, value)

    def too_slow(self) -> LimitError:
        return LimitError(f"The query was stopped after {self.seconds:g} s.", "seconds")

    def too_large(self) -> LimitError:
        needs = f"needs more than {self.megabytes:,} MB of memory"
        return LimitError(f"The query was stopped because it {needs}.", "megabytes")
