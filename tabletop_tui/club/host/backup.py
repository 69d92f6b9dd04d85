"""Copies of the club, which are laid out as the data folder is: making one, and putting one back."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import msgspec

from engine.game import Refusal
from engine.players import comparable
from engine.words import count, listed
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import cause, data_folder, make_folder, read_file, shown, trying_to, write_privately

from ..server.database import UNWRITTEN, Database, StoredMembers, copy_database, stored_members, stored_version
from ..server.folders import DATABASE, club_database, club_folder, hosting_folder, only_server
from ..server.rows import MemberRow

_CLUB, _KEY = Path("club"), Path("hosting", "host_key")
_RESTORING = ".restoring"


def check_database_is_there() -> None:
    """A club that has lost its database must not open as a new one, which would lock every member out."""
    if stored_version(club_database()):
        return
    if (data_folder() / _RESTORING / _CLUB).exists():
        raise Refusal("A restore was cut short. Run club restore FOLDER again.")
    if any(club_folder().glob("*/*.json")):
        raise Refusal(
            f"{shown(club_database())} is missing or empty, though the club's saves are there. Put a backup back "
            "with club restore FOLDER, or move the folder away to start a new club."
        )


def _copy(source: Path, target: Path) -> None:
    """The database goes first, so that it names no save that is missed."""
    make_folder(target)
    make_folder(target / _CLUB)
    copy_database(source / _CLUB / DATABASE, target / _CLUB / DATABASE)
    for pattern in (_CLUB / UNWRITTEN, _CLUB / "*" / "[!.]*.json", _KEY):
        for file in source.glob(str(pattern)):
            write_privately(target / file.relative_to(source), read_file(file, bytes))


def _folder(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))


def back_up(name: str) -> list[str]:
    target = _folder(name)
    if os.path.lexists(target) or target.is_relative_to(club_folder().resolve()):
        raise Refusal(f"{shown(target)} exists already, or is inside the club. Name a new folder.")
    check_database_is_there()
    if not (members := stored_members(club_database())).last_id:
        raise Refusal(
            f"There is no club with members in {shown(data_folder())}. "
            "Run this as the user who runs the club, with the same XDG_DATA_HOME."
        )
    try:
        _copy(data_folder(), target)
    except (OSError, Refusal) as error:
        shutil.rmtree(target, ignore_errors=True)  # Half a copy would pass for a backup.
        why = f"{cause(error)}." if isinstance(error, OSError) else error
        raise Refusal(f"Cannot back up to {shown(target)}: {why}") from None
    held = [
        count(sum(not member.removed for member in members.rows), "member"),
        count(len(list(target.glob(f"{_CLUB}/*/*.json"))), "save"),
        *(["the host key"] if (target / _KEY).exists() else []),
    ]
    return [f"The club is in {shown(target)}, with {listed(held)}."]


def _keep_withdrawals(database: Database, backup: StoredMembers, now: StoredMembers) -> None:
    """Whoever either copy has removed stays so, and a renewed invitation stays renewed."""
    later = {member.id: member for member in now.rows}
    for member in backup.rows:
        if (same := later.get(member.id)) and same.name == member.name:
            if same.renewals >= member.renewals:
                database.set_member(member.id, invitation=same.invitation, renewals=same.renewals)
            database.set_member(member.id, removed=same.removed or member.removed, muted=same.muted, notify=same.notify)
            database.set_member(member.id, last_seen=max(same.last_seen, member.last_seen))
            if same.erased:
                database.erase_member(member.id)
        elif not same and member.id <= now.last_id:  # Release 1.1 deleted the row of a member who was removed.
            database.set_member(member.id, removed=True, notify="")
    names = {comparable(member.name) for member in database.members()}
    for member in now.rows:
        if member.id > backup.last_id and (member.removed or comparable(member.name) not in names):
            database.put_member(msgspec.structs.replace(member, at_table=None, noticed="[]"))


def _prepare(database: Database, now: StoredMembers) -> list[str]:
    """Makes the restored database fit to open. Returns what has become of the invitations."""
    assert database.path
    backup = stored_members(database.path)
    database.catch_up()
    with database.transaction():
        _keep_withdrawals(database, backup, now)
        for row in database.tables()[0]:
            row.awake |= row.state == "playing"  # Its save was copied after the database, and may be ahead.
            database.set_table(row.number, msgspec.json.encode(row))

    def working(members: list[MemberRow]) -> dict[str, str]:
        return {member.invitation: member.name for member in members if not member.removed}

    then, before, after = working(backup.rows), working(now.rows), working(database.everyone())
    news = {
        "The lines that were withdrawn since then stay so": [name for line, name in then.items() if line not in after],
        "Later withdrawals could not be read, so these lines work again until you remove or renew them": [
            name for line, name in after.items() if line not in before
        ],
        "These are not in the backup, and need a new invitation": [
            name for name in before.values() if name not in after.values()
        ],
    }
    return [f"{what}: {listed(names)}." for what, names in news.items() if names]


def _members_now() -> StoredMembers:
    try:
        return stored_members(club_database())
    except Refusal:
        return StoredMembers([], 0)


def _swap_in(restored: Path, replaced: Path) -> None:
    """What is replaced becomes a backup itself."""
    key = hosting_folder() / _KEY.name
    make_folder(replaced)
    if key.exists():
        write_privately(replaced / _KEY, key.read_bytes())
    club_folder().rename(replaced / _CLUB)
    (restored / _CLUB).rename(club_folder())
    if (restored / _KEY).exists():
        make_folder(key.parent)
        (restored / _KEY).replace(key)


def restore(name: str) -> list[str]:
    source = _folder(name)
    if source.name == _CLUB.name and (source / DATABASE).exists():
        source = source.parent
    if source == data_folder().resolve():
        raise Refusal(f"{shown(source)} is the club's own folder. Name a backup.")
    if not stored_version(source / _CLUB / DATABASE):
        raise Refusal(f"{shown(source)} is not a backup of a club: {_CLUB / DATABASE} is missing or empty there.")
    restored, replaced = data_folder() / _RESTORING, data_folder() / f"replaced-{Path(saves.new_name()).stem}"
    with only_server(club_folder(), "The club is running. Stop it first."):
        had_club = any(file.suffix != ".lock" for file in club_folder().iterdir())
        shutil.rmtree(restored, ignore_errors=True)
        try:
            with trying_to("restore", source):
                _copy(source, restored)
                with closing(Database(restored / _CLUB / DATABASE)) as database:
                    news = _prepare(database, _members_now())
                    tables = [row for row in database.tables()[0] if row.state == "playing"]
                _swap_in(restored, replaced)
        finally:
            shutil.rmtree(restored, ignore_errors=True)
    if missing := [row.number for row in tables if not row.path.exists()]:
        news.append(f"The backup has no save for these tables: {listed(missing)}.")
    kept = f" What it replaces is in {shown(replaced)}."
    if not had_club and not (replaced / _KEY).exists():
        shutil.rmtree(replaced, ignore_errors=True)
        kept = ""
    return [f"The club is restored, with {count(len(tables), 'game')} in progress.{kept}", *news]
