"""The links that a GM has made, and what becomes of them when that GM is removed."""

from typing import NamedTuple

from sqlmodel import Session, col, select

from tabard.store import seats, worlds
from tabard.store.revocations import revoke
from tabard.store.sql.tables import UNKNOWN_MAKER, LinkRow, SeatRow, WorldRow
from tabard_protocol.api import Grants, SeatRemoval


class _GrantedLinks(NamedTuple):
    revoked: list[LinkRow]
    """The links to a GM's or a director's seat, or to a seat that already existed."""
    invitations: list[LinkRow]
    """The first links of the players and spectators whom they invited."""
    in_forks: list[LinkRow]
    unattributed: list[LinkRow]
    """The links to a GM's or a director's seat whose maker is unknown, and may be this GM."""


def list_grants(session: Session, asker: seats.Admission, seat: str) -> Grants:
    """List what removing a seat would revoke besides its own links, and what it could."""
    granted = _links_granted_by(session, asker, seat)
    forks = dict.fromkeys(link.world for link in granted.in_forks)
    return Grants(
        revoked=tuple(dict.fromkeys(link.seat for link in granted.revoked)),
        invited=tuple(link.seat for link in granted.invitations),
        forks=tuple(worlds.row(session, fork).name for fork in forks),
        unattributed=tuple(dict.fromkeys(link.seat for link in granted.unattributed)),
        own=any(link.id == asker.link for link in granted.revoked),
    )


def remove_seat(
    session: Session, asker: seats.Admission, seat: str, removal: SeatRemoval
) -> set[str]:
    """Remove a seat, revoke links that it made, and return the worlds that changed."""
    worlds.bump_roster_version(session, asker.world)
    seats.require_link(session, asker.link)
    granted = _links_granted_by(session, asker, seat)
    seats.remove(session, asker.world, seat)
    to_revoke = (
        granted.revoked
        + granted.invitations * removal.invitations
        + granted.in_forks * removal.forks
    )
    to_revoke += granted.unattributed * removal.unattributed
    changed = {asker.world, *(link.world for link in to_revoke)}
    for world in sorted(changed):
        worlds.bump_roster_version(session, world)
    for link in to_revoke:
        revoke(session, LinkRow, col(LinkRow.id) == link.id)
    return changed


def _links_granted_by(session: Session, asker: seats.Admission, seat: str) -> _GrantedLinks:
    privileged = seats.privileged_seats(session, asker.world, including=seat)
    maker = col(LinkRow.made_by).contains(seats.maker_key(asker.world, seat), autoescape=True)
    granted = _GrantedLinks([], [], [], [])
    for link in session.exec(select(LinkRow).where(maker).order_by(col(LinkRow.created))):
        if link.world != asker.world:
            granted.in_forks.append(link)
        elif link.seat == seat or (link.id == asker.link and link.is_invitation):
            # A GM who removes the one who invited them keeps their own place.
            continue
        elif link.is_invitation and link.seat not in privileged:
            granted.invitations.append(link)
        else:
            granted.revoked.append(link)
    if _may_have_made_old_links(session, asker.world, seat):
        unknown = select(LinkRow).where(col(LinkRow.made_by).startswith(UNKNOWN_MAKER), ~maker)
        unknown = unknown.order_by(col(LinkRow.created))
        here = LinkRow.world == asker.world, col(LinkRow.seat).in_(privileged - {seat})
        granted.unattributed.extend(session.exec(unknown.where(*here, LinkRow.id != asker.link)))
        # A fork has its source's seats, and is the younger of the two.
        created = worlds.row(session, asker.world).created
        younger = col(LinkRow.world).in_(select(WorldRow.id).where(WorldRow.created > created))
        granted.in_forks.extend(session.exec(unknown.where(younger, LinkRow.seat == seat)))
    return granted


def _may_have_made_old_links(session: Session, world: str, seat: str) -> bool:
    """Whether it is a GM's seat that may date from 0.1.0, which marked no link as an invitation."""
    invitation = select(LinkRow).filter_by(world=world, seat=seat, is_invitation=True)
    is_gm = session.get_one(SeatRow, {"world": world, "id": seat}).role == "gm"
    return is_gm and session.exec(invitation).first() is None
