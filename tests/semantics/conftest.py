"""NLTK's reader, on the same files as ours."""

import pytest

from sensegraph.loaders.corpora import corpus


@pytest.fixture(scope="module")
def nltk_wordnet():
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Only other languages need the mapping, and it takes seconds to make."""

    folder = corpus("wordnet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(folder.resolve().parents[1])])
        with pytest.warns(UserWarning, match="multilingual"):
            reader = Reader(str(folder.resolve()), None)
        yield reader
