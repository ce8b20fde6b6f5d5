"""Holding the embedded store's answers to users' queries against Neo4j's."""

from sensegraph import QueryError


def comparable(value):
    """Equal for equal values of one type. Floats may differ in their last digits."""
    if isinstance(value, float):
        return f"float {value + 0.0:.11g}"
    if isinstance(value, dict):
        return {key: comparable(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return value


def answer(lexicon, text, parameters=None, *, ordered=True, limits=None):
    """The columns and rows, or the error."""
    try:
        result = lexicon.query(text, parameters, limits=limits)
    except QueryError as error:
        return error
    if result.truncated:
        return QueryError(result.notice)
    rows = [repr(comparable(list(row.values()))) for row in result.records()]
    return result.columns, rows if ordered else sorted(rows)
