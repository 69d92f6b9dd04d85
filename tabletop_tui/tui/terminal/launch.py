"""The one change to Textual that must come before it is imported."""

import sys
from types import ModuleType


class _Unused(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def skip_command_palette() -> None:
    """It is switched off, but Textual would import it, with its tree, select and input: 15 ms of every launch."""
    sys.modules.setdefault("textual.command", _Unused("textual.command"))
