"""Brackets are a tree that covers its words, or are refused with the line."""

import re

from hypothesis import given

from sensegraph import InputError
from sensegraph.loaders.annotated.penn_trees import read_trees
from tests.support.fuzzing import damaged, examples, soup

TREE = "( (S (NP-SBJ (NNP Mary)) (VP (VBD left) (NP (-NONE- *T*-1)) (PP (IN at) (CD 1\\/2)))))"
PIECES = ["(", "(", ")", ")", " ", "\n", "S", "(NN dog)", "(-NONE- *)", "-LRB-", "-", "=", "(NP"]


def covers(tree):
    ends = [tree.start, *(child.end for child in tree.children)]
    if not tree.children:
        return tree.end == tree.start + 1
    starts = [child.start for child in tree.children]
    return [*starts, tree.end] == ends and all(map(covers, tree.children))


@examples(300)
@given(soup(PIECES) | damaged(re.findall(r"[()]|[^()]+", TREE), ["", *PIECES]))
def test_any_brackets(text):
    try:
        trees = read_trees(text)
    except InputError as error:
        assert re.search(r"at line \d", str(error))  # noqa: PT017
        return
    for passage in (found.passage for found in trees):
        assert (passage.tree.start, passage.tree.end) == (0, len(passage.words))
        assert covers(passage.tree)


def test_the_undamaged_tree_is_read():
    (found,) = read_trees(TREE)
    assert found.passage.words == ("Mary", "left", "at", "1/2")
    assert covers(found.passage.tree)
