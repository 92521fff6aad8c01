"""Decides what a card may tell one reader, which is not quite what that reader sees on the map."""

from collections.abc import Collection
from dataclasses import replace

from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.rules.redactor import Redactor, identifying_placeholders, names_in
from tabard.rules.sayings import Line, Saying
from tabard.rules.secrets import Named, Secret
from tabard.table.timeline.names_known_before_preparation import KnownNames
from tabard.table.tokens import Token
from tabard_protocol.cards import CardLine


class CardRedactor(Redactor):
    """A `Redactor` that makes one reader's version of a card.

    The reader is told what their teammates do and suffer out of sight. They are told nothing that
    would place or identify those in the title whom they do not see, and during a preparation no
    name that is new.
    """

    def __init__(
        self,
        state: State,
        audience: Audience,
        encounter: str | None,
        players: Collection[str],
        title: Saying,
        reader: str,
        known: KnownNames | None,
    ) -> None:
        """During a preparation, `known` has the names that each `reader` knew when it began."""
        super().__init__(state, audience, encounter)
        self._players = players
        self._reader = reader
        self._known = None if audience.is_gm else known
        names = list(names_in(title))
        noticed = {named.actor for named in names if self.sees_subject(named)}
        self._unseen_actors = {named.actor for named in names} - noticed
        self._acting_subject_unseen = self.is_acting_subject_unseen(title)

    def knows(self, secret: Secret) -> bool:
        return not self._comes_from_unseen(secret) and super().knows(secret)

    def line(self, line: Line) -> CardLine | None:
        if self._acting_subject_unseen and _describes_acting_subject(line.text):
            return None
        # Even without its value, a figure's label may name a skill or tell a shot from a blow.
        figures = [figure for figure in line.figures if not self._comes_from_unseen(figure.secret)]
        return super().line(replace(line, figures=figures))

    def visible_token(self, id: str | None) -> Token | None:
        token = super().visible_token(id)
        return token if token and self._knew_before_preparation(token) else None

    def sees_subject(self, named: Named) -> bool:
        return self._perceives(named) or self._is_teammate(named)

    def may_read(self, said: Saying | str) -> bool:
        if self._known:
            return all(map(self.sees_subject, names_in(said)))
        return super().may_read(said)

    def _comes_from_unseen(self, secret: Secret) -> bool:
        """Return whether a secret is from an unseen actor's sheet or an unseen token's position."""
        for part in () if self.is_gm else secret:
            match part.split():
                case ["sheet" | "bars", actor, *_] if actor in self._unseen_actors:
                    return True
                case ["sight", token] if not self.visible_token(token):
                    return True
        return False

    def _perceives(self, named: Named) -> bool:
        if self._known and not named.token:
            return self._known.has(self._reader, named.actor, named.name)
        return super().sees_subject(named)

    def _is_teammate(self, named: Named) -> bool:
        token, own = self._state.get(Token, named.token), self.permissions
        if token is None or token.owner not in self._players:
            return False
        secret = (
            token.hidden
            or token.id in self._hidden_combatant_tokens
            or not self._knew_before_preparation(token)
        )
        allied = own.watched_teams == {own.team_of(token.owner, token.team)}
        return allied and not secret and self.sees_scene(token.scene)

    def _knew_before_preparation(self, token: Token) -> bool:
        return not self._known or self._known.has_token(self._reader, token, self.permissions)


def _describes_acting_subject(text: Saying | str) -> bool:
    """Return whether a line names nobody, yet has a weapon or a user's text.

    Such a line is about whoever acts.
    """
    if isinstance(text, str):
        return bool(text)
    return not any(names_in(text)) and bool(identifying_placeholders(text))
