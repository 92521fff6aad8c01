"""Issues and verifies art keys, the part of an address that says whose masked art it leads to.

A key is signed with the hash of a link's token, which every node can read and no stranger knows. It
opens nothing but that link's art, and ends with the link.
"""

import hmac
from typing import NamedTuple

from sqlmodel import Session

from tabard.store import seats
from tabard.store.sql.tables import LinkRow
from tabard_protocol.refusals import Refusal


class ArtKeyHolder(NamedTuple):
    """The link that an art key was issued to, and the seat whose view it asks for."""

    admission: seats.Admission
    viewing_seat: str | None
    """The seat that a GM looks through."""


def issue(admission: seats.Admission, token: str, viewing_seat: str | None) -> str:
    """Make a link's key. The roster's version is in it, so that caches forget a former `watch`."""
    claims = f"{admission.link}.{admission.roster}.{(viewing_seat or '').encode().hex()}"
    return f"{claims}.{_signature(seats.hash_token(token), claims)}"


def verify(session: Session, key: str) -> ArtKeyHolder:
    claims, _, signature = key.rpartition(".")
    link = session.get(LinkRow, claims.partition(".")[0])
    if link is None or not hmac.compare_digest(
        signature.encode(errors="replace"), _signature(link.token_hash, claims).encode()
    ):
        raise Refusal("picture_not_found")
    try:
        viewing_seat = bytes.fromhex(claims.rpartition(".")[2]).decode()
    except ValueError:  # A link's own holder can sign anything.
        raise Refusal("picture_not_found") from None
    return ArtKeyHolder(seats.admit_hashed(session, link.token_hash), viewing_seat or None)


def _signature(token_hash: str, claims: str) -> str:
    signed = f"art/{claims}".encode(errors="replace")
    return hmac.digest(token_hash.encode(), signed, "sha256")[:16].hex()
