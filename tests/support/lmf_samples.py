"""Small WN-LMF documents of our own."""

from xml.sax.saxutils import escape, quoteattr


def document(*lexicons, version="1.4"):
    dc = "purl.org/dc/elements/1.1/" if version == "1.0" else "globalwordnet.github.io/schemas/dc/"
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        "<!DOCTYPE LexicalResource SYSTEM "
        f'"http://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">\n'
        f'<LexicalResource xmlns:dc="http{"s" * (version != "1.0")}://{dc}">\n'
        f"{''.join(lexicons)}</LexicalResource>\n"
    )


def lexicon(id_, *parts, language="en", extends=None, version="1"):
    element = "LexiconExtension" if extends else "Lexicon"
    base = f'<Extends ref="{extends}" version="1"/>\n' if extends else ""
    return (
        f'<{element} id="{id_}" label="{id_.title()}" language="{language}" '
        f'email="a@example.org" license="CC0" version="{version}">\n'
        f"{base}{''.join(parts)}</{element}>\n"
    )


def relations(element, text):
    """From `hypernym animal, mero_part tail`."""
    pairs = [part.split(maxsplit=1) for part in text.split(", ") if part]
    return "".join(f'<{element} relType="{t}" target={quoteattr(to)}/>' for t, to in pairs)


def synset(id_, words, links="", *, pos="n", definition=None, ili="", word_links=""):
    """With an entry for each of its `words`, whose senses are `ID/0`, `ID/1`..."""
    entries = [
        f"<LexicalEntry id={quoteattr(f'{id_}:{at}')}>"
        f'<Lemma writtenForm={quoteattr(word)} partOfSpeech="{pos}"/>'
        f"<Sense id={quoteattr(f'{id_}/{at}')} synset={quoteattr(id_)}>"
        f"{relations('SenseRelation', '' if at else word_links)}</Sense></LexicalEntry>\n"
        for at, word in enumerate(filter(None, words.split(", ")))
    ]
    definition = f"what {id_} means" if definition is None else definition
    gloss = f"<Definition>{escape(definition)}</Definition>" if definition else ""
    return (
        f'{"".join(entries)}<Synset id={quoteattr(id_)} ili="{ili}" partOfSpeech="{pos}">'
        f"{gloss}{relations('SynsetRelation', links)}</Synset>\n"
    )


def write(path, *lexicons, **options):
    path.write_text(document(*lexicons, **options), encoding="utf-8")
    return path


HOSTILE_ID = "x'}) DETACH DELETE n //`\"<&"

ODD = lexicon(
    "odd",
    synset("animal", "animal", "hyponym cat", ili="i1"),
    synset("mammal", "mammal", "hypernym animal, hypernym puppy"),
    synset("dog", "dog, Hound", "hypernym mammal, hypernym animal, mero_part gone", ili="i2"),
    synset("puppy", "puppy", "hypernym dog, has_young dog"),
    synset("cat", "cat", ili="i3", definition='=a "pet"; <b>purrs</b> \\ 猫'),
    synset("pupil", "pupil", "hypernym learn, hypernym idea", ili="i4"),
    synset("idea", "idea", definition="", ili="i5"),
    synset("odd-00000007-n", "", "hypernym idea"),
    synset(HOSTILE_ID, "café, O'Neil", "hypernym idea, a`]->(x)//b dog, 含む dog"),
    synset("stone", "stone", "hypernym stone", ili="i6"),
    synset("learn", "learn", pos="v"),
    synset("hot", "hot", pos="a", word_links="antonym cold/0"),
    synset("cold", "cold", pos="a"),
    synset("wet", "wet", pos="a", word_links="antonym dry/0"),
    synset("dry", "dry", pos="a", word_links="antonym wet/0"),
    synset("under", "under", pos="p"),
)
"""Has every fault that loads."""

FRENCH = lexicon(
    "french",
    synset("f2", "chien, Cabot", ili="i2", definition="animal qui aboie"),
    synset("f3", "chat", ili="i3"),
    synset("f4", "élève", ili="i4"),
    synset("f5", "idée, cœur, pêche", ili="i5"),
    synset("f6", "pierre, péché, cat", ili="i6"),
    synset("f9", "flânerie", ili="i99"),
    language="fr-FR",
)
SPANISH = lexicon(
    "spanish",
    synset("s2", "perro", ili="i2"),
    synset("s3", "gato", ili="i3"),
    synset("s4", "niño", ili="i4"),
    language="es",
)

PLAIN = lexicon("plain", synset("animal", "animal"), synset("dog", "dog", "hypernym animal"))

RICH = """
<LexicalEntry id="rich-Bank-n"><Lemma writtenForm="Bank" partOfSpeech="n"/>
  <Sense id="rich-bank__1.14.01.." synset="rich-3"/></LexicalEntry>
<LexicalEntry id="rich-bank-n"><Lemma writtenForm="bank" partOfSpeech="n"/>
  <Sense id="b1" synset="rich-2" dc:identifier="bank%1:17:01::">
    <Example>"on the bank"</Example><Count>3</Count><Count> 4 </Count></Sense>
  <Sense id="b2" synset="rich-1"/></LexicalEntry>
<LexicalEntry id="rich-shore-n"><Lemma writtenForm="lake's shore" partOfSpeech="n"/>
  <Sense id="rich-lake-ap-s_shore__1.17.00.." synset="rich-1"/></LexicalEntry>
<LexicalEntry id="rich-go-v">
  <Lemma writtenForm="go" partOfSpeech="v"><Pronunciation>go</Pronunciation></Lemma>
  <Form writtenForm="went"/>
  <Sense id="g1" synset="rich-4" n="2" subcat="intransitive">
    <SenseRelation relType="other" dc:type="by means of" target="b1"/>
    <SenseRelation relType="domain_topic" target="rich-3"/></Sense>
  <Sense id="g2" synset="rich-5" n="1"/>
  <SyntacticBehaviour subcategorizationFrame="It ----s"/></LexicalEntry>
<Synset id="rich-1" ili="" partOfSpeech="n" members="rich-shore-n rich-bank-n" lexfile="noun.x">
  <Definition>a slope</Definition><Definition>an edge</Definition>
  <Definition language="de">ein Ufer</Definition>
  <SynsetRelation relType="holo_part" target="rich-2"/></Synset>
<Synset id="rich-2" ili="in"><ILIDefinition>land by water</ILIDefinition></Synset>
<Synset id="rich-3" ili="i7" partOfSpeech="n"/>
<Synset id="rich-4" ili="" partOfSpeech="v">
  <SynsetRelation relType="similar" target="rich-5"/></Synset>
<Synset id="rich-5" ili="" partOfSpeech="v"/>
<SyntacticBehaviour id="intransitive" subcategorizationFrame="Somebody ----s"/>
"""

EXTENSION = lexicon(
    "more",
    '<ExternalLexicalEntry id="dog:0"><Form writtenForm="doggos"/>'
    '<ExternalSense id="dog/0"><Count>5</Count></ExternalSense>'
    '<Sense id="more-dog" synset="wretch"/></ExternalLexicalEntry>',
    synset("wretch", "wretch", "hypernym animal"),
    '<ExternalSynset id="animal"><Example>a wild animal</Example></ExternalSynset>',
    extends="plain",
)
