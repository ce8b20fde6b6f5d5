"""NLTK's `wordnet`, on the default graph. `lexicon.wordnet` is the same for any other.

>>> from sensegraph import wordnet as wn
>>> wn.synsets("dogs", wn.NOUN)[0].hypernyms()
[Synset('canine.n.02'), Synset('domestic_animal.n.01')]
"""

from sensegraph.api.readers import default_reader
from sensegraph.base.errors import WordNetError as WordNetError
from sensegraph.semantics.objects.synsets import Lemma as Lemma
from sensegraph.semantics.objects.synsets import Synset as Synset

_reader = default_reader()

NOUN, VERB, ADV = _reader.NOUN, _reader.VERB, _reader.ADV
ADJ, ADJ_SAT = _reader.ADJ, _reader.ADJ_SAT
POS_LIST = [NOUN, VERB, ADJ, ADV]

synsets = _reader.synsets
synset = _reader.synset
lemmas = _reader.lemmas
lemma = _reader.lemma
synonyms = _reader.synonyms
morphy = _reader.morphy
_morphy = _reader._morphy
tag2pos = _reader.tag2pos
lemma_from_key = _reader.lemma_from_key
synset_from_sense_key = _reader.synset_from_sense_key
lemma_count = _reader.lemma_count
synset_from_pos_and_offset = _reader.synset_from_pos_and_offset
_synset_from_pos_and_offset = _reader._synset_from_pos_and_offset
of2ss = _reader.of2ss
ss2of = _reader.ss2of
all_synsets = _reader.all_synsets
all_eng_synsets = _reader.all_eng_synsets
all_lemma_names = _reader.all_lemma_names
words = _reader.words
path_similarity = _reader.path_similarity
lch_similarity = _reader.lch_similarity
wup_similarity = _reader.wup_similarity
res_similarity = _reader.res_similarity
lin_similarity = _reader.lin_similarity
jcn_similarity = _reader.jcn_similarity
ic = _reader.ic
langs = _reader.langs
get_version = _reader.get_version
ensure_loaded = _reader.ensure_loaded
