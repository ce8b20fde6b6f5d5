"""Writing synonyms for search engines: Solr's file, or an Elasticsearch synonyms set."""

import json
import re
from collections.abc import Sequence
from typing import IO

from sensegraph.base.progress import tell
from sensegraph.semantics.inspection.results import Exported
from sensegraph.semantics.inspection.selection import Selection

_RULES_IN_A_SET = 10_000


def write_synonyms(
    selection: Selection, languages: Sequence[str], stream: IO[bytes], *, as_json: bool
) -> Exported:
    """Write a rule for each synset with several words in these languages, and return how many."""
    spoken = [selection.wordings[code] for code in languages or [selection.manifest.language]]
    rules: dict[frozenset[str], dict[str, str]] = {}
    for row in selection.synsets:
        words = dict.fromkeys(word for its in spoken if row in its for word in its[row].lemmas)
        if len(distinct := frozenset(map(str.lower, words))) > 1:
            rule = ", ".join(re.sub(r"[\\,]|=(?=>)|^#", r"\\\g<0>", word) for word in words)
            rules.setdefault(distinct, {"id": selection.index.synset_ids[row], "synonyms": rule})
    if as_json:
        if len(rules) > _RULES_IN_A_SET:
            tell(
                f"Elasticsearch may take only {_RULES_IN_A_SET:,} rules in a set. "
                "For more, export a .txt file and give it as synonyms_path."
            )
        body = {"synonyms_set": list(rules.values())}
        stream.write(f"{json.dumps(body, ensure_ascii=False, indent=1)}\n".encode())
    else:
        stream.writelines(f"{rule['synonyms']}\n".encode() for rule in rules.values())
    return Exported(len(rules), 0)
