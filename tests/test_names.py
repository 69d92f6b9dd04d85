import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    """So that a search for one finds nothing else."""
    files = [file for package in ("engine", "*_tui") for file in ROOT.glob(f"{package}/**/*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert names and [name for name, times in names.items() if times > 1] == []
