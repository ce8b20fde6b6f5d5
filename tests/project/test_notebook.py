"""The example notebook runs in a real kernel, and its results show as tables and pictures."""

import nbformat
from nbclient import NotebookClient

from tests.support.manual import ROOT


def test_the_notebook_runs(wordnet_embedded, tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    shown = {cell.source.splitlines()[-1]: cell.outputs[-1].data for cell in cells}
    assert "canine" in shown['lexicon.draw("dog")']["image/svg+xml"]
    assert "placental.n.01" in shown["lexicon.draw(comparison)"]["image/svg+xml"]
    assert "<table" in shown['lexicon.senses("dog")']["text/html"]
    assert "<table" in shown["comparison"]["text/html"]
    assert len(shown['lexicon.entry("dog.n.01")']["text/plain"]) < 300
