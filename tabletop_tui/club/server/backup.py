"""Copies the club while it runs. A plain copy of a database that is being written may not open."""

import os
import shutil
from pathlib import Path

from engine.game import Refusal
from tabletop_tui.storage.folders import cause, make_folder, shown

from .database import copy_database
from .folders import club_database, club_folder, hosting_folder


def back_up(name: str) -> str:
    """The copy is laid out as the data folder is. The database goes first, so that it names no save that is missed."""
    target = Path(os.path.abspath(os.path.expanduser(name)))
    if os.path.lexists(target) or target.is_relative_to(club_folder()):
        raise Refusal(f"{shown(target)} exists already, or is inside the club. Name a new folder.")
    club, key = target / club_folder().name, hosting_folder() / "host_key"
    try:
        make_folder(target)
        make_folder(club)
        copy_database(club_database(), club / club_database().name)
        for save in club_folder().glob("*/*.json"):
            make_folder(club / save.parent.name)
            shutil.copy2(save, club / save.parent.name)
        if key.exists():
            make_folder(target / key.parent.name)
            shutil.copy2(key, target / key.parent.name)
    except OSError as error:
        raise Refusal(f"Cannot back up to {shown(target)}: {cause(error)}.") from None
    return f"The club, its saves and the host key are in {shown(target)}."
