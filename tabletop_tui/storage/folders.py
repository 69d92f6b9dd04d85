"""Where our files live, and how they are read and written."""

import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from engine.game import Refusal
from engine.record import MAX_SAVE_BYTES
from engine.words import printable

T = TypeVar("T")

_NAME = "reptile-games"
_REPLACE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def _in_home(find: Callable[..., Path]) -> Path:
    with suppress(RuntimeError):
        return find(_NAME, appauthor=False)
    raise Refusal("There is no home folder to keep games in. Set HOME, or name a file with --save.")


def data_folder() -> Path:
    return _in_home(platformdirs.user_data_path)


def settings_file() -> Path:
    return _in_home(platformdirs.user_config_path) / "settings.toml"


def log_file() -> Path:
    return _in_home(platformdirs.user_log_path) / "crash.log"


def typed_path(text: str) -> Path:
    """A file as a player names it at one of our prompts, where no shell removes quotes or expands `~`."""
    name = text.strip().strip("\"'")
    if not name or not name.isprintable():
        raise Refusal("That is not the name of a file.")
    return Path(os.path.expanduser(name))


def shown(path: Path) -> str:
    return printable(path, 300)


def as_argument(path: Path) -> str:
    """Quoted for the shell, if it need be."""
    return f'"{shown(path)}"' if os.name == "nt" else shlex.quote(shown(path))


def cause(error: OSError) -> str:
    return (error.strerror or "it failed").lower()


@contextmanager
def trying_to(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's errors into a refusal, such as `Cannot write FILE: no space left on device.`"""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {verb} {shown(path)}: {cause(error)}.") from None


def read_file(path: Path, parse: Callable[[bytes], T]) -> T:
    """Any refusal names the file. Saves are our largest files, so nothing is read past their limit."""
    with trying_to("open", path), path.open("rb") as file:
        try:
            return parse(file.read(MAX_SAVE_BYTES + 1))
        except Refusal as refusal:
            raise type(refusal)(f"Cannot use {shown(path)}. {refusal}") from None


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # There fsync leaves the bytes in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Some file systems, such as network ones, can do no more.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _replace(temporary: str, path: Path, before_replacing: Callable[[], object]) -> None:
    """Windows refuses while another program has either file open, as `watch` or a virus scanner has for a moment."""
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            before_replacing()
            return os.replace(temporary, path)
        time.sleep(pause)
    before_replacing()
    return os.replace(temporary, path)


def write_new(path: Path, data: bytes) -> None:
    """A file that the player has named. It never replaces one."""
    with trying_to("write", path):
        try:
            file = path.open("xb")
        except FileExistsError:
            raise Refusal(f"{shown(path)} exists already, and is not replaced. Name another file.") from None
        try:
            with file:
                file.write(data)
        except OSError:
            path.unlink(missing_ok=True)
            raise


def write_privately(path: Path, data: bytes, before_replacing: Callable[[], object] = lambda: None) -> None:
    """Replaces the file whole or not at all, durably, and for its owner alone."""
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            _sync(handle)
        _replace(temporary, path, before_replacing)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
    # The new name is durable only once the folder is. Windows cannot open a folder, nor need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)
