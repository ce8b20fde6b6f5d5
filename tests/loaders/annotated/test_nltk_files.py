"""NLTK reads a corpus however its files are kept, and is imported only to read one."""

import os
import subprocess
import sys

import pytest

from sensegraph import DataError
from sensegraph.loaders.annotated.propbank import read_rolesets, read_sample
from sensegraph.loaders.annotated.senseval import read_senseval
from sensegraph.loaders.annotated.verbnet import read_classes

FILES = {
    "senseval/line.pos": """<lexelt item="line-n">
<instance id="one">
<answer instance="one" senseid="cord"/>
<context>
<wf pos="DT">a</wf> <head> <wf pos="NN">line</wf> </head>
</context>
</instance>
</lexelt>
""",
    "propbank/frames/hum.xml": '<frameset><predicate lemma="hum_along"><roleset id="hum.01"/>'
    "</predicate></frameset>",
    "propbank/prop.txt": "wsj/00/wsj_0001.mrg 0 1 gold hum.01 ----- 0:1-ARG0 1:0-rel\n",
    "treebank/combined/wsj_0001.mrg": "( (S (NP (NNS Bees)) (VP (VBP hum))) )",
    "verbnet3/hum-1.1.xml": '<VNCLASS ID="hum-1.1"><MEMBERS><MEMBER name="hum" wn=""/></MEMBERS>'
    "</VNCLASS>",
}


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    for name, text in FILES.items():
        file = tmp_path / "data" / "corpora" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    (tmp_path / "linked").symlink_to(tmp_path / "data")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "linked"))
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path / "home"))
    return tmp_path / "linked" / "corpora"


def read_all(corpora):
    (passage,) = read_senseval("line")
    (roleset,) = read_rolesets(corpora / "propbank")
    (sentence,) = read_sample(corpora / "propbank", corpora / "treebank")
    (verb_class,) = read_classes(corpora / "verbnet3")
    return (
        passage.targets[0].answers,
        roleset.lemma,
        sentence.propositions[0].arguments,
        verb_class.members,
    )


@pytest.mark.parametrize("kept", ["group-writable", "hard-linked", "symlinked"])
def test_files_that_nltk_would_refuse_are_read_and_left_alone(corpora, tmp_path, kept):
    files = [corpora / name for name in FILES]
    for file in files:
        if kept == "group-writable":
            file.chmod(0o664)
        elif kept == "hard-linked":
            os.link(file, tmp_path / file.name)
        else:
            file.symlink_to(file.rename(tmp_path / file.name))
    modes = [file.lstat().st_mode for file in files]
    assert read_all(corpora) == (("cord",), "hum along", (("ARG0", (0, 1)),), {"hum": []})
    assert [file.lstat().st_mode for file in files] == modes


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_short_is_named(corpora, name):
    (corpora / name).write_text(FILES[name][: len(FILES[name]) // 2])
    with pytest.raises(DataError, match=f"Cannot read .*linked/corpora/{name}: .*Replace it"):
        read_all(corpora)


def test_nltk_is_imported_only_while_senseval_is_not_cached(corpora):
    program = """import sys
from sensegraph.loaders.annotated.role_corpora import role_corpus
from sensegraph.loaders.user_files.contexts import read_corpus
from sensegraph.loaders.user_files.sentence_files import read_sentences
role_corpus(), read_sentences("(Or so.) Bees hum.", False)
(passage,) = read_corpus("senseval", "line").passages
print(*passage.targets[0].answers, "nltk" in sys.modules)"""

    def run():
        return subprocess.check_output([sys.executable, "-c", program], text=True).split()

    list(read_senseval("line"))
    assert run() == ["cord", "False"]
    file = corpora / "senseval" / "line.pos"
    file.write_text(file.read_text().replace("cord", "text"))
    assert run() == ["text", "True"]
