"""docs/limits.md states the limits as they are, and each refuses within little memory."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = re.findall(
    r"\| ([\d,]+)( MB)? \| `([\w.]+)` \|", (ROOT / "docs/limits.md").read_text("utf-8")
)
STATED = {name: (figure, unit) for figure, unit, name in ROWS}
NOT_REFUSED = ("ui.", "semantics.roles.labeller.")
"""The browser's tests have the first; the second is a note."""


def constants(module):
    """Read from the source, since importing a page would run it."""
    path = ROOT / f"{re.sub('^api', 'app.api', module).replace('.', '/')}.py"
    return {
        statement.targets[0].id: ast.unparse(statement.value)
        for statement in ast.parse(path.read_text("utf-8")).body
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
    }


@pytest.mark.parametrize("name", STATED)
def test_the_table_agrees_with_the_code(name):
    module, _, constant = name.rpartition(".")
    figure, unit = STATED[name]
    value = eval(constants(module)[constant])
    assert value == int(figure.replace(",", "")) * (10**6 if unit else 1)


def test_the_readers_have_no_limit_that_the_table_lacks():
    for path in [*ROOT.glob("loaders/*.py"), *ROOT.glob("graph/console/*.py")]:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for constant in constants(module):
            if re.match("MOST_|MAX_|LONGEST_", constant):
                assert f"{module}.{constant}" in STATED


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_going_past_each_limit_is_refused_within_little_memory(tiny_embedded, tmp_path):
    command = [sys.executable, "-m", "tests.support.oversized", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    refusals = json.loads(done.stdout)
    for name, (figure, unit) in STATED.items():
        if not name.startswith(NOT_REFUSED):
            messages = [text for end, text in refusals.items() if f".{name}".endswith(f".{end}")]
            assert len(messages) == 1, name
            assert figure + unit in messages[0], name
