"""The means of writing a query for kglite: names, literals, and checks made as it runs."""

import math
import re
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any

from sensegraph.graph.console.kglite_rewriter.kinds import NODE, NULL, Kind, Value, kind_of
from sensegraph.graph.console.kglite_rewriter.tree import Refusal, unsupported

STRUCTURAL = ("title", "type")
"""Inside `CALL`, kglite adds these to the properties of every node."""
_FAILURE = re.compile(r"cannot parse 'refusal (\d+)' as a date")


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def string(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def subquery(imported: Mapping[str, Value], *lines: str) -> str:
    names = ", ".join(dict.fromkeys(map(str, imported.values())))
    return "\n".join([f"CALL ({names}) {{", *lines, "}"])


def looks_like_a_list(at: int) -> Refusal:
    return unsupported(at, 'a string that looks like a list, ["..."]', "Give a real list")


class Writer:
    def __init__(
        self,
        properties: Mapping[str, Mapping[str, Kind]],
        types: Collection[str],
        key_sets: Callable[[], list[list[str]]],
    ) -> None:
        self._key_sets = key_sets
        """Returns each list of keys that some node has."""
        self.milliseconds = time.time_ns() // 10**6
        self.labels = properties
        """For each label, the kind of each of its properties."""
        self.types = types
        """The graph's relationship types."""
        self.stored = [kind for label in properties.values() for kind in label.values()]
        self.parameters: dict[str, Any] = {}
        self.unsound_passes: list[str] = []
        """Optimiser passes that would spoil this query, besides those that are always off."""
        self._open_calls = 0
        self.reads_whole = False
        """Whether a map so far may be all the properties of a node or relationship."""
        self._refusals: list[Refusal] = []
        self._numbers = count()

    def fresh(self, kind: Kind, at: int = 0) -> Value:
        """Return a variable with a name of its own, since kglite gets shadowing wrong."""
        return Value(f"v{next(self._numbers)}", kind, at)

    def held(self, values: Mapping[str, Value], lines: list[str]) -> dict[str, Value]:
        """Return each value as a variable, and append a step that computes those which are none."""
        made = {name: self.fresh(v.kind) for name, v in values.items() if not v.is_variable}
        if made:
            lines.append(f"WITH *, {', '.join(f'{values[n]} AS {v}' for n, v in made.items())}")
        return {**values, **made}

    @contextmanager
    def inside_call(self, inside: bool = True) -> Iterator[None]:
        """Note that what is written meanwhile will stand inside `CALL { }`."""
        self._open_calls += inside
        yield
        self._open_calls -= inside

    def literal(self, value: Any, at: int) -> Value:
        if any(text.startswith('["') and text.endswith('"]') for text in _strings(value)):
            raise looks_like_a_list(at)
        if isinstance(value, str):
            text = string(value)
        elif value is None or (isinstance(value, int) and value >= 0):
            text = "null" if value is None else str(value).lower()
        elif isinstance(value, float) and not math.isfinite(value):
            text = f"toFloat('{value}')"
        else:
            self.parameters[name := f"p{len(self.parameters)}"] = value
            text = f"${name}"
        return Value(text, kind_of(value), at, value)

    def check_outside_call(self, node: Value) -> None:
        """Refuse to read inside `CALL` what kglite's `STRUCTURAL` keys would spoil there."""
        if self._open_calls:
            raise unsupported(node.at, "these properties inside CALL { }", "Read them outside")

    def adds_keys(self, value: Value) -> bool:
        """Whether kglite would add the `STRUCTURAL` keys, which can then be told from the rest."""
        if not (self._open_calls and value.kind.may_be(NODE)):
            return False
        if not value.kind <= NODE or any(its.keys() & STRUCTURAL for its in self.labels.values()):
            self.check_outside_call(value)
        return True

    def own_keys(self, node: Value) -> str:
        key = self.fresh(NULL)
        return f"[{key} IN keys({node}) WHERE NOT {key} IN {list(STRUCTURAL)} | {key}]"

    def all_properties(self, node: Value, given: Mapping[str, Value]) -> str:
        """Return a map of a node's properties, with the `given` entries over them."""
        entries = [f"{quoted(key)}: {value}" for key, value in given.items()]
        if not self.adds_keys(node):
            return self.rematched(node, lambda x: f"{x}{{{', '.join(['.*', *entries])}}}")

        def by_keys(x: Value) -> str:  # a map's keys cannot be computed, so each set has its own
            cases = []
            for keys in self._key_sets():
                own = [f"{quoted(k)}: properties({x}).{quoted(k)}" for k in keys if k not in given]
                listed = ", ".join(map(string, keys))
                cases.append(f"WHEN [{listed}] THEN {{{', '.join(own + entries)}}}")
            return f"CASE ({self.own_keys(x)}) {' '.join(cases)} END"

        return self.rematched(node, by_keys)

    def failure(self, refusal: Refusal) -> str:
        """Return an expression that fails when it is evaluated, for `refusal_in` to explain."""
        self._refusals.append(refusal)
        return f"date('refusal {len(self._refusals) - 1}')"

    def refusal_in(self, message: str) -> Refusal | None:
        found = _FAILURE.search(message)
        return self._refusals[int(found[1])] if found else None

    def let(self, value: Value, body: Callable[[Value], str]) -> str:
        """Return the text of `body`, which evaluates `value` once however often it names it."""
        if value.is_simple:
            return f"({body(value)})"
        name = value._replace(text=self.fresh(value.kind).text)
        return f"head([{name} IN [{value}] | {body(name)}])"

    def rematched(self, node: Value, body: Callable[[Value], str] = str) -> str:
        """Return `body` of a node that is matched anew, since kglite may hold only part of it."""
        same = self.fresh(NODE)
        return self.let(node, lambda x: f"head([({x})-[*0..0]->({same}) | {body(same)}])")

    def provided(self, value: Value, holds: Callable[[Value], str], refusal: Refusal) -> Value:
        """Return `value`, with a check at run time that it is null or that `holds` is true."""
        failure = self.failure(refusal)
        text = self.let(
            value, lambda x: f"CASE WHEN {x} IS NULL OR ({holds(x)}) THEN {x} ELSE {failure} END"
        )
        return value._replace(text=text, known=None)

    def expect(self, value: Value, kind: Kind) -> Value:
        """Return `value`, with a check of its kind. Where Neo4j fails, kglite would give null."""
        if value.kind <= kind:
            return value
        wrong = Kind(value.kind.names - kind.names)
        refusal = Refusal(value.at, f"Type mismatch: expected {kind}, but this is {wrong}.")
        if not value.kind.may_be(kind):
            raise refusal
        narrowed = value._replace(kind=value.kind & kind)
        return self.provided(narrowed, lambda x: is_a(x, narrowed.kind), refusal)


def is_a(value: Value, kind: Kind) -> str:
    tests = [f"valueType({value}) STARTS WITH '{name}'" for name in sorted(kind.names)]
    return f"({' OR '.join(tests)})"


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
