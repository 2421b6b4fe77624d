"""`headsel --help`."""

import re
import subprocess
import sys

import click
import pytest

from headsel.cli import main


def test_an_editors_commands_come_before_a_researchers(cli):
    _, editors, researchers = re.split("For editors:|For researchers:", cli("--help").stdout)
    first, second = (re.findall(r"^  (\w+)", part, re.M) for part in (editors, researchers))
    assert first == ["select", "suggest", "check", "serve", "train"]
    assert {"compare", "evaluate", "neural"} <= set(second)
    assert first + second == main.list_commands(click.Context(main))
    for name in first + second:
        assert f" {name} [OPTIONS]" in cli(name, "--help").stdout


@pytest.mark.slow
def test_it_loads_no_numerical_library():
    command = [sys.executable, "-X", "importtime", "-m", "headsel", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports and "numpy" not in imports
