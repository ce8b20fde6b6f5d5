"""Formulas, written once and read as Cypher, Python, array arithmetic, LaTeX and MathML."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    import numpy as np

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_SIGNS = {"+": "+", "-": "−", "*": "·"}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class Formula:
    operation: str
    """An arithmetic sign, `number`, `operand`, `minus_log` or `unless_zero`."""
    parts: tuple["Formula", ...] = ()
    value: float = 0
    name: str = ""
    symbol: str = ""

    def __add__(self, other: "Formula") -> "Formula":
        return Formula("+", (self, other))

    def __sub__(self, other: "Formula") -> "Formula":
        return Formula("-", (self, other))

    def __mul__(self, other: "Formula") -> "Formula":
        return Formula("*", (self, other))

    def __truediv__(self, other: "Formula") -> "Formula":
        return Formula("/", (self, other))

    def operands(self) -> tuple[str, ...]:
        """Return the names of the values that the formula needs."""
        return tuple(self.symbols())

    def symbols(self) -> dict[str, str]:
        """Return the symbol of each operand as plain text, by the operand's name."""
        if self.operation == "operand":
            return {self.name: self.symbol.replace(r"\mathrm{", "").replace("}", "")}
        return {name: its for part in self.parts for name, its in part.symbols().items()}

    def cypher(self) -> str:
        """Return the formula as a Cypher expression."""
        parts = self._written(Formula.cypher, "({})")
        match self.operation:
            case "operand":
                return self.name
            case "number":  # always a float, since Cypher divides integers to an integer
                return "toFloat('Infinity')" if math.isinf(self.value) else f"{self.value:.1f}"
            case "minus_log":  # not a bare minus, which would give -0.0
                return f"0.0 - log({parts[0]})"
            case "unless_zero":
                return "CASE WHEN {} <= 0 THEN {} ELSE {} END".format(*parts)
            case sign:
                return f" {sign} ".join(parts)

    def latex(self, values: Mapping[str, float] | None = None) -> str:
        """Return the formula as LaTeX: in symbols, or with `values` filled in."""
        if self.operation == "/":
            return r"\frac{{{}}}{{{}}}".format(*(part.latex(values) for part in self.parts))
        parts = self._written(lambda part: part.latex(values), r"\left({}\right)")
        match self.operation:
            case "operand":
                return self.symbol if values is None else f"{round(values[self.name], 3):g}"
            case "number":
                return f"{self.value:g}"
            case "minus_log":
                return rf"-\ln {parts[0]}"
            case "unless_zero":
                return parts[2]
            case sign:
                return (r" \cdot " if sign == "*" else f" {sign} ").join(parts)

    def mathml(self, operands: Mapping[str, str]) -> str:
        """Return the formula as MathML, with the markup in `operands` for each operand."""
        if self.operation == "/":
            top, bottom = (part.mathml(operands) for part in self.parts)
            return f"<mfrac><mrow>{top}</mrow><mrow>{bottom}</mrow></mfrac>"
        parts = self._written(lambda part: part.mathml(operands), "<mo>(</mo>{}<mo>)</mo>")
        match self.operation:
            case "operand":
                return operands[self.name]
            case "number":
                return f"<mn>{self.value:g}</mn>"
            case "minus_log":
                return f'<mrow><mo>−</mo><mo lspace="0" rspace="0.2em">ln</mo>{parts[0]}</mrow>'
            case "unless_zero":
                return parts[2]
            case sign:
                return f"<mo>{_SIGNS[sign]}</mo>".join(parts)

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        """Return the formula's value over NumPy arrays; NaN where an operand is NaN."""
        parts = [part.evaluate(values) for part in self.parts]
        with np.errstate(divide="ignore", invalid="ignore"):
            match self.operation:
                case "operand":
                    return values[self.name]
                case "number":
                    return float(self.value)
                case "minus_log":
                    return 0.0 - np.log(parts[0])
                case "unless_zero":
                    return np.where(parts[0] <= 0, parts[1], parts[2])
                case sign:
                    return _ARITHMETIC[sign](*parts)

    def function(self, *operands: str) -> Callable[..., float]:
        """Return the formula as a function of plain numbers, given in the order of `operands`."""
        source = f"lambda {', '.join(operands)}: {self._python()}"
        compiled: Callable[..., float] = eval(source, {"log": math.log, "inf": math.inf})
        return compiled

    def _python(self) -> str:
        parts = self._written(Formula._python, "({})")
        match self.operation:
            case "operand":
                return self.name
            case "number":
                return repr(float(self.value))
            case "minus_log":
                return f"(0.0 - log({parts[0]}))"
            case "unless_zero":
                return "({1} if {0} <= 0 else {2})".format(*parts)
            case sign:
                return f" {sign} ".join(parts)

    def _written(self, write: Callable[["Formula"], str], brackets: str) -> list[str]:
        """Return the parts, in brackets where they bind more loosely than this operation."""
        binding = _BINDING.get(self.operation, 0)
        return [
            brackets.format(write(part))
            if _BINDING.get(part.operation, math.inf) < binding + position
            else write(part)
            for position, part in enumerate(self.parts)
        ]


def number(value: float) -> Formula:
    return Formula("number", value=value)


def operand(name: str, symbol: str) -> Formula:
    """Return a value that the search supplies, called `name` in code and `symbol` in LaTeX."""
    return Formula("operand", name=name, symbol=symbol)


def minus_log(argument: Formula) -> Formula:
    return Formula("minus_log", (argument,))


def quotient(top: Formula, bottom: Formula, *, at_zero: float) -> Formula:
    """Return `top / bottom`, or `at_zero` where `bottom` is zero."""
    return Formula("unless_zero", (bottom, number(at_zero), top / bottom))
