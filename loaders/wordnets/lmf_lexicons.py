"""Choosing among the lexicons of WN-LMF files, and joining extensions to what they extend."""

from collections.abc import Sequence

from sensegraph.base.errors import InputError
from sensegraph.graph.languages import language_code
from sensegraph.loaders.wordnets.lmf_files import Element


def specifier(lexicon: Element) -> str:
    """Return `id:version` for a lexicon, or for a reference to one."""
    return f"{lexicon['id']}:{lexicon['version']}"


def by_language(lexicons: Sequence[Element], chosen: Sequence[str]) -> dict[str, list[Element]]:
    """Return the chosen lexicons by language (the graph's first), each after its bases."""
    known: dict[str, Element] = {}
    for lexicon in lexicons:
        if known.setdefault(specifier(lexicon), lexicon) is not lexicon:
            raise InputError(f"The lexicon {specifier(lexicon)} is there twice. Give it once.")
    if not chosen and sum("extends" not in lexicon for lexicon in lexicons) > 1:
        raise InputError(
            f"There are several lexicons: {_listed(lexicons)}. Choose one with --lexicon ID. "
            "Repeat that to add an extension, or another language as translations of the first."
        )
    groups: dict[str, dict[str, Element]] = {}
    for lexicon in [_named(lexicons, name) for name in chosen] or lexicons:
        chain = _with_bases(lexicon, known, alone=bool(chosen))
        group = groups.setdefault(language_code(chain[0]["language"]) or "und", {})
        group |= {specifier(link): link for link in chain}
    return {code: list(group.values()) for code, group in groups.items()}


def _named(lexicons: Sequence[Element], name: str) -> Element:
    found = [lexicon for lexicon in lexicons if name in (lexicon["id"], specifier(lexicon))]
    if len(found) != 1:
        fault = "is more than one lexicon" if found else "is no lexicon"
        raise InputError(f"There {fault} {name!r}. Choose from {_listed(found or lexicons)}.")
    return found[0]


def _with_bases(lexicon: Element, known: dict[str, Element], *, alone: bool) -> list[Element]:
    chain = {specifier(lexicon): lexicon}
    while "extends" in lexicon:
        name, base = specifier(lexicon), specifier(lexicon["extends"])
        if base in chain:
            raise InputError(f"{name} and {base} extend each other. One must be a <Lexicon>.")
        if base not in known:
            whole = [other for other in known.values() if "extends" not in other]
            instead = f", or choose {_listed(whole)} with --lexicon" if whole and not alone else ""
            raise InputError(
                f"{name} is an extension of {base}, which is not there. Give that version's file "
                f"too (sensegraph load BASE.xml EXTENSION.xml){instead}."
            )
        lexicon = chain[base] = known[base]
    return list(reversed(chain.values()))


def _listed(lexicons: Sequence[Element]) -> str:
    def described(lexicon: Element) -> str:
        extends = f", extends {specifier(lexicon['extends'])}" if "extends" in lexicon else ""
        return f"{specifier(lexicon)} ({lexicon['label']}, {lexicon['language']}{extends})"

    return ", ".join(map(described, lexicons))


class JoinedLexicons:
    """The entries, senses and synsets of some lexicons by id, with what extensions add to them."""

    def __init__(self, lexicons: Sequence[Element]) -> None:
        self.entries: dict[str, Element] = {}
        self.senses: dict[str, Element] = {}
        """Each sense also holds its `entry`, and its `position` in that entry."""
        self.synsets: dict[str, Element] = {}
        self.frames: list[Element] = []
        for lexicon in lexicons:
            self.frames += lexicon.get("frames", ())
            for synset in lexicon.get("synsets", ()):
                _join(self.synsets, synset, lexicon, "definitions", "examples", "relations")
            for part in lexicon.get("entries", ()):
                entry = _join(self.entries, part, lexicon, "forms", "frames")
                if entry is not part and "lemma" in part:
                    _extend(entry["lemma"], part["lemma"], "pronunciations", "tags")
                for sense in part.pop("senses", ()):
                    _join(self.senses, sense, lexicon, "examples", "relations", "counts")
                    if "external" not in sense:
                        sense["entry"] = entry
                        sense["position"] = entry["size"] = entry.get("size", 0) + 1


def _join(known: dict[str, Element], element: Element, lexicon: Element, *lists: str) -> Element:
    id_ = element["id"]
    if "external" not in element:
        if known.setdefault(id_, element) is not element:
            raise InputError(f"{specifier(lexicon)} gives the id {id_!r} twice. Change one.")
    elif id_ in known:
        _extend(known[id_], element, *lists)
    else:
        raise InputError(
            f"{specifier(lexicon)} adds to {id_!r}, which {specifier(lexicon['extends'])} does "
            "not have. Correct the id, or give the version that it was written for."
        )
    return known[id_]


def _extend(element: Element, more: Element, *lists: str) -> None:
    for name in lists:
        element.setdefault(name, []).extend(more.get(name, ()))
