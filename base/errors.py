"""The errors that sensegraph raises on purpose. Each message names the cause and the next step."""

from collections.abc import Callable, Sequence


class SensegraphError(Exception):
    """The base of every error that is the user's to read rather than a bug."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without calling `__init__` again, whose arguments may differ from `args`."""
        return _unpickled_error, (type(self), self.args), self.__dict__


def _unpickled_error(kind: type[SensegraphError], args: tuple[object, ...]) -> SensegraphError:
    return kind.__new__(kind, *args)


class InputError(SensegraphError, ValueError):
    """An argument, a setting or a user's file cannot be used as given."""


class UnknownTermError(InputError):
    """A term names nothing in the lexicon."""

    def __init__(
        self, cause: str, suggestions: Sequence[str] | Callable[[], Sequence[str]] = ()
    ) -> None:
        """`suggestions` may be a function, which is called only if they or the message are read."""
        super().__init__(cause)
        self.cause = cause
        self._suggestions = suggestions

    @property
    def suggestions(self) -> tuple[str, ...]:
        """The terms that may have been meant, the likeliest first."""
        given = self._suggestions
        self._suggestions = found = tuple(given() if callable(given) else given)
        return found

    def __str__(self) -> str:
        near = ", ".join(self.suggestions[:5])
        return f"{self.cause} Did you mean {near}?" if near else self.cause

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the suggestions, rather than the function that finds them."""
        self._suggestions = self.suggestions
        return super().__reduce__()


class WordNetError(InputError):
    """The error of `sensegraph.wordnet`, raised where NLTK raises its own of this name."""


class DataError(SensegraphError):
    """A corpus or model cannot be found, fetched or read."""


class WriteError(DataError):
    """A folder is full or read-only."""


class StoreError(SensegraphError):
    """A store cannot be reached, read or written."""


class NotLoadedError(StoreError):
    """A store holds no whole lexicon."""


class QueryError(SensegraphError):
    """An ad-hoc query was refused, was malformed or passed a limit."""
