"""A query's parameters, as values that both stores take."""

from collections.abc import Iterable, Mapping
from typing import Any

from sensegraph import limits
from sensegraph.base.errors import QueryError
from sensegraph.graph.console.guard import RESERVED
from sensegraph.graph.schema import STAMP


def cypher_values(parameters: Mapping[str, object]) -> dict[str, Any]:
    """Return the parameters as plain Python values, or raise if Cypher cannot hold one."""
    if not isinstance(parameters, Mapping):
        raise QueryError('Parameters are given by name, such as {"word": "dog"}.')
    return {str(name): _value(value, name, 0) for name, value in parameters.items()}


def _value(value: Any, name: str, depth: int) -> Any:
    def refusal(what: str) -> QueryError:
        return QueryError(
            f"The parameter ${name} holds {what}. "
            "Give text, numbers, booleans, None, or lists and maps of these."
        )

    if hasattr(value, "tolist"):  # NumPy and pandas
        value = value.tolist()
    match value:
        case _ if depth > limits.DEEPEST_PARAMETER:
            raise refusal(f"more than {limits.DEEPEST_PARAMETER} levels of lists or maps")
        case None | bool():
            return value
        case float():
            return float(value)
        case int():
            if not -(2**63) <= value < 2**63:
                raise refusal("an integer of more than 64 bits")
            return int(value)
        case str() if value.startswith(STAMP):
            raise QueryError(RESERVED)
        case str():
            try:
                return value.encode().decode()  # also makes a subclass plain text
            except UnicodeError:
                raise refusal("broken Unicode") from None
        case Mapping():
            if not all(isinstance(key, str) for key in value):
                raise refusal("a map whose keys are not text")
            return {_value(k, name, 0): _value(v, name, depth + 1) for k, v in value.items()}
        case Iterable() if hasattr(value, "__len__") and not hasattr(value, "columns"):
            if not isinstance(value, bytes | bytearray):
                return [_value(item, name, depth + 1) for item in value]
    raise refusal(f"a value of type {type(value).__name__}")
