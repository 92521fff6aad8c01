"""The host's links, the metrics token, and the address at which the server last ran."""

from sqlmodel import Session, col, delete, select

from tabard.environment import now
from tabard.store.revocations import revoke
from tabard.store.seats import hash_token, new_token, revoke_link
from tabard.store.sql.postgres import PROCESS_ID, is_process_running, upsert
from tabard.store.sql.tables import HostLinkRow, LinkRow, SettingRow
from tabard_protocol.refusals import Refusal

_HOST_SCOPES = "host", "browser"
"""The scopes that open all that is the host's."""
_ENDED_LINK_MS = 30 * 86_400_000
"""The age at which an ended link's row goes. Until then, its server may only be out of reach."""


def add_link(session: Session, scope: str = "host", process: int | None = None) -> str:
    """Make a link and return its token. By default it is a host's, and lasts until revoked."""
    token = new_token()
    session.add(
        HostLinkRow(token_hash=hash_token(token), created=now(), scope=scope, process=process)
    )
    return token


def add_process_link(session: Session) -> str:
    """Make a host link that ends with this process, however it stops, and return its token."""
    old = select(HostLinkRow.process).where(HostLinkRow.created < now() - _ENDED_LINK_MS)
    for process in set(session.exec(old)):
        if process is not None and not is_process_running(session, process):
            session.exec(delete(HostLinkRow).filter_by(process=process))
    return add_link(session, process=PROCESS_ID)


def ensure_lasting_link(session: Session, token: str, kept: str | None) -> str:
    """Return a host token that outlasts this server's run, for the browser that opened `token`.

    It is that one if it lasts, or else `kept` if the browser was given it before, or a new one.
    """
    if _require_link(session, token, *_HOST_SCOPES).process is None:
        return token
    if kept and (row := session.get(HostLinkRow, hash_token(kept))) and row.scope == "browser":
        return kept
    return add_link(session, scope="browser")


def replace_metrics_token(session: Session) -> str:
    """Make the one token that opens the metrics and nothing else."""
    revoke(session, HostLinkRow, col(HostLinkRow.scope) == "metrics")
    return add_link(session, scope="metrics")


def has_started(session: Session) -> bool:
    return session.exec(select(HostLinkRow)).first() is not None


def claim_first_start(session: Session) -> bool:
    """Claim the database's first start. Of nodes that start together, one alone gets True."""
    claim = upsert(session, SettingRow).values(key="started", value=str(now()))
    claimed = claim.on_conflict_do_nothing().returning(col(SettingRow.key))
    return session.connection().execute(claimed).first() is not None


def admit(session: Session, token: str) -> None:
    """Refuse unless `token` is a valid host's link."""
    _require_link(session, token, *_HOST_SCOPES)


def admit_to_metrics(session: Session, token: str) -> None:
    _require_link(session, token, *_HOST_SCOPES, "metrics")


def revoke_other_links(session: Session, token: str) -> set[str]:
    """Revoke the other host links and the GM's links that they opened, and return those worlds."""
    kept = hash_token(token)
    others = col(HostLinkRow.token_hash) != kept, col(HostLinkRow.scope).in_(_HOST_SCOPES)
    revoke(session, HostLinkRow, *others)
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


def _require_link(session: Session, token: str, *scopes: str) -> HostLinkRow:
    row = session.get(HostLinkRow, hash_token(token))
    if row is None or row.scope not in scopes:
        raise Refusal("link_invalid")
    if row.process is not None and not is_process_running(session, row.process):
        raise Refusal("link_invalid")
    return row
