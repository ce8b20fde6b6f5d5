"""Bracketed Penn trees."""

import re
from dataclasses import dataclass, field

from sensegraph.base.errors import InputError
from sensegraph.graph.propositions import AnnotatedSentence, Span, Tree

MAX_NESTING = 200
EXAMPLE = "(S (NP (NNP Mary)) (VP (VBD left)))"

_TOKEN = re.compile(r"[()]|[^\s()]+")
_OPENING = re.compile(r"\s*\(\s*(\(\s*[A-Z]|$|[A-Z][A-Z\d=-]*\s*(\(|$)|(S|NP|VP|ROOT|TOP)\s)")
_ESCAPES = {
    **dict(zip(("-LRB-", "-RRB-", "-LCB-", "-RCB-", "-LSB-", "-RSB-"), "(){}[]", strict=True)),
    "``": '"',
    "''": '"',
    "`": "'",
}


@dataclass(frozen=True, slots=True)
class Bracketing:
    passage: AnnotatedSentence
    spans: list[list[Span]]
    """For each terminal, empty ones included, the words under each of its ancestors, upwards."""


@dataclass(slots=True)
class _Open:
    start: int
    first_terminal: int
    texts: list[str] = field(default_factory=list)
    children: list[Tree] = field(default_factory=list)


def opens_a_tree(text: str) -> bool:
    """Whether `text` is meant as a tree, rather than as a sentence that begins with a bracket."""
    return _OPENING.match(text) is not None


def read_trees(text: str, first_line: int = 1) -> list[Bracketing]:
    """The trees in `text`. Function tags are dropped, and empty elements cover no words."""
    trees: list[Bracketing] = []
    stack: list[_Open] = []
    words: list[str] = []
    tags: list[str] = []
    spans: list[list[Span]] = []
    began = 0

    def malformed(problem: str, at: int) -> InputError:
        line = first_line + text.count("\n", 0, at)
        return InputError(f"The tree at line {line} {problem}. A tree looks like {EXAMPLE}")

    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "(":
            began = began if stack else match.start()
            stack.append(_Open(len(words), len(spans)))
            if len(stack) > MAX_NESTING:
                raise malformed(f"is nested more than {MAX_NESTING} deep", began)
        elif not stack:
            raise malformed(f"has {token[:30]!r} after its last bracket", match.start())
        elif token != ")":
            if stack[-1].children or len(stack[-1].texts) == 2:
                raise malformed(f"gives the word {token[:30]!r} no tag", match.start())
            stack[-1].texts.append(token)
        else:
            node = stack.pop()
            label, *word = node.texts or [""]
            if word and node.children:
                raise malformed(f"gives the word {word[0][:30]!r} no tag", match.start())
            if not word and not node.children:
                raise malformed("has brackets without both a tag and a word", match.start())
            if word:
                spans.append([])
            if word and label != "-NONE-":
                words.append(_ESCAPES.get(word[0], word[0].replace("\\/", "/").replace("\\*", "*")))
                tags.append(label)
            for ancestors in spans[node.first_terminal :]:
                ancestors.append((node.start, len(words)))
            children = tuple(child for child in node.children if child.start < child.end)
            label = label if word else re.split(r"[-=|]", label)[0]
            tree = Tree(label, node.start, len(words), children)
            if stack:
                stack[-1].children.append(tree)
            elif not words:
                raise malformed("has no words", began)
            else:
                trees.append(Bracketing(AnnotatedSentence(tuple(words), tuple(tags), tree), spans))
                words, tags, spans = [], [], []
    if stack:
        raise malformed(f"leaves {len(stack)} of its brackets open", began)
    return trees
