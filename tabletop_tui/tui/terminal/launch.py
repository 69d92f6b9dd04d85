"""The one change to Textual that must come before it is imported."""

import sys
from types import ModuleType


class _Unused(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def skip_unused_parts() -> None:
    """The command palette and toasts are switched off, but Textual would import them: 18 ms of every launch."""
    for name in ("textual.command", "textual.widgets._toast"):
        sys.modules.setdefault(name, _Unused(name))
    if "ssl" not in sys.modules:  # asyncio does without it if it must, which saves 4 ms more.
        sys.modules["ssl"] = None  # type: ignore[assignment]
        import asyncio  # noqa: F401

        del sys.modules["ssl"]
