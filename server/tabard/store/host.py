"""What belongs to the whole server: the host's links, and the address it was last served at."""

from sqlmodel import Session, col, delete, select

from tabard.sources import now
from tabard.store.postgres import upsert
from tabard.store.seats import hashed, new_token, revoke_link
from tabard.store.tables import HostLinkRow, LinkRow, SettingRow
from tabard_protocol.refusals import Refusal


def add_link(session: Session) -> str:
    token = new_token()
    session.add(HostLinkRow(token_hash=hashed(token), created=now()))
    return token


def has_started(session: Session) -> bool:
    return session.exec(select(HostLinkRow)).first() is not None


def claim_first_start(session: Session) -> bool:
    """True for one alone of the nodes that start together."""
    claim = upsert(session, SettingRow).values(key="started", value=str(now()))
    claimed = claim.on_conflict_do_nothing().returning(col(SettingRow.key))
    return session.connection().execute(claimed).first() is not None


def admit(session: Session, token: str) -> None:
    if session.get(HostLinkRow, hashed(token)) is None:
        raise Refusal("link_invalid")


def revoke_other_links(session: Session, token: str) -> set[str]:
    """The GM's links that they opened worlds with go too. Returns those worlds."""
    kept = hashed(token)
    session.exec(delete(HostLinkRow).where(col(HostLinkRow.token_hash) != kept))
    opened = session.exec(select(LinkRow).where(col(LinkRow.host_link) != kept)).all()
    for link in opened:
        revoke_link(session, link.world, link.id)
    return {link.world for link in opened}


def remember_address(session: Session, address: str) -> None:
    setting = upsert(session, SettingRow).values(key="address", value=address)
    session.exec(setting.on_conflict_do_update(index_elements=["key"], set_={"value": address}))


def last_address(session: Session) -> str | None:
    row = session.get(SettingRow, "address")
    return row.value if row else None
