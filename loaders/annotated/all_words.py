"""The XML and the key files of the all-words evaluations (Raganato et al. 2017)."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.base.progress import counted, first_few, tell
from sensegraph.graph.schema import spelt_pos
from sensegraph.graph.tagged_text import OPEN_CLASSES, Passage, Sentence, Target, universal_tag
from sensegraph.graph.text import sense_key, word_id
from sensegraph.loaders.user_files.text_files import suffix_of

_SHAPE = "<corpus>, <text>, <sentence>, then <wf> and <instance id lemma pos> elements"


def holds_instances(text: str, name: str) -> bool:
    return suffix_of(name) == ".xml" or text[:200].lstrip().startswith(("<?xml", "<corpus"))


def read_instances(xml: str, name: str) -> list[Passage]:
    """Return a passage for each <text>."""
    try:
        root = ElementTree.fromstring(xml.lstrip())
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(f"{name} is not usable XML: {error}. It should hold {_SHAPE}.") from error
    passages = [_passage(text, name) for text in root.findall(".//{*}text") or [root]]
    ids: set[str] = set()
    for target in (target for passage in passages for target in passage.targets):
        if target.id in ids:
            raise InputError(f"{name} has two instances {target.id!r}. Give each its own id.")
        ids.add(target.id)
    if not ids or len(ids) != len(root.findall(".//{*}instance")):
        fault = "has an instance outside a sentence" if ids else "has no instance in a sentence"
        raise InputError(f"{name} {fault}. It should hold {_SHAPE}.")
    tell(f"Read {name}: {counted(len(ids), 'instance')} in {counted(len(passages), 'text')}.")
    return passages


def _passage(text: Element, name: str) -> Passage:
    sentences: list[Sentence] = []
    targets: list[Target] = []
    for sentence in text.iterfind(".//{*}sentence"):
        if len(sentence) > limits.LONGEST_GOLD_SENTENCE:
            raise InputError(
                f"In {name}, the sentence {sentence.get('id', '')!r} has over "
                f"{limits.LONGEST_GOLD_SENTENCE:,} words. Divide it into sentences."
            )
        targets += _targets(sentence, len(sentences), name)
        words = [" ".join("".join(word.itertext()).replace("_", " ").split()) for word in sentence]
        sentences.append(Sentence(words, [universal_tag(word.get("pos", "")) for word in sentence]))
    return Passage(text.get("id", ""), sentences, targets)


def _targets(sentence: Element, number: int, name: str) -> Iterator[Target]:
    for place, word in enumerate(sentence):
        if word.tag.rpartition("}")[2] == "instance":
            id_, lemma, tag = (word.get(key, "").strip() for key in ("id", "lemma", "pos"))
            pos = OPEN_CLASSES.get(universal_tag(tag)) or spelt_pos(tag)
            if not (id_ and lemma and pos):
                raise InputError(
                    f"In {name}, the instance {id_ or word.text!r} needs an id, a lemma and a pos "
                    f"of {', '.join(OPEN_CLASSES)}."
                )
            yield Target(id_, number, place, word_id(lemma), pos)


def read_answers(text: str, name: str) -> dict[str, set[str]]:
    """Return the right sense keys of each instance. A line that gives none is left out."""
    answers: dict[str, set[str]] = {}
    faulty = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        id_, *keys = line.split()
        if keys and all("%" in key for key in keys):
            answers.setdefault(id_, set()).update(map(sense_key, keys))
        else:
            faulty.append(number)
    shape = "an id and then sense keys, such as d000.s000.t000 bank%1:17:01::"
    if faulty and not answers:
        raise InputError(f"Line {faulty[0]} of {name} should be {shape}")
    left_out = f" Left out, as not an id and sense keys: line {first_few(faulty)}." * bool(faulty)
    tell(f"Read {name}: the senses of {counted(len(answers), 'instance')}.{left_out}")
    return answers
