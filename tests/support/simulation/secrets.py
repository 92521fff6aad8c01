"""Secrets that no later command has a right to reveal, and who may know each."""

from collections import defaultdict

from tabard.engine.seats import READER_GMS


class SecretTracker:
    """Makes secret words and ids, and knows which seats may receive each."""

    def __init__(self, rng):
        self._rng = rng
        self._readers = {}
        self._records = set()
        self._barred = {}
        self._erased = {}
        self._kinds = {}

    def without_secret_records(self, view):
        """Return the view less its secret records, so that no GM is made to reveal them."""
        return {
            name: {id: record for id, record in records.items() if id not in self._records}
            for name, records in view.items()
        }

    def keep(self, args, result):
        """Note an accepted secret command. A record with a secret name has a secret id too."""
        if args.get("name") in self._readers:
            self._records.add(result["id"])
            self._readers[result["id"]] = [READER_GMS]

    def secret_command(self, client, players, scene, actor, sheet):
        """Return a command that plants a new secret for this client, and its arguments."""
        rng, friend = self._rng, self._rng.choice(players).seat
        word, own = f"secret{rng.getrandbits(48):012x}", client.seat.id
        secret_commands = [
            ("chat.send", {"text": f"/w gm {word}"}, [own, READER_GMS]),
            ("chat.send", {"text": f"/w {friend.name} {word}"}, [own, friend.id]),
            ("chat.send", {"text": f"/r 1d20 # aloud\n/gmr 1d20 # {word}"}, [own, READER_GMS]),
            ("chat.send", {"text": f"/gmr 1d20 # {word}"}, [own, READER_GMS]),
            ("chat.send", {"text": f"/sr 1d20 # {word}"}, [own]),
        ]
        if client.seat.role == "gm":
            hidden = {"scene": scene, "x": rng.randint(0, 9), "y": 2, "hidden": True}
            secret_commands += [
                ("token.create", {"name": word, "owner": friend.id, **hidden}, [READER_GMS]),
                ("pin.create", {"name": word, **hidden}, [READER_GMS]),
                ("scene.create", {"name": word, "width": 5, "height": 5}, [READER_GMS]),
                ("actor.create", {"name": word, "kind": sheet}, [READER_GMS]),
                ("actor.update", {"id": actor, "gm_notes": word}, [READER_GMS]),
                ("note.create", {"name": word}, [READER_GMS]),
                (
                    "note.create",
                    {"name": "Inn", "text": f"[gm]{word}[/gm]", "everyone": True},
                    [READER_GMS],
                ),
            ]
        name, args, self._readers[word] = rng.choice(secret_commands)
        return name, args

    def word(self, kind, *seats, gms=True):
        """Make a new secret word for these seats."""
        word = f"secret{kind}{self._rng.getrandbits(48):012x}"
        self._readers[word] = [*seats, READER_GMS] if gms else seats
        return word

    def record(self, id, kind):
        """Make a record's id a secret of the GMs."""
        self._readers[id], self._kinds[id] = [READER_GMS], kind

    def label(self, secret):
        """Return how a failure names the secret."""
        return f"secret{self._kinds[secret]}{secret}" if secret in self._kinds else secret

    def public_word(self, kind, excluding):
        """Make a new word that all may know but one seat."""
        self._barred[word := self.word(kind)] = excluding
        return word

    def erasable_word(self, clients):
        """Make a word that will be erased, and that only these clients may have heard before."""
        self._erased[word := self.word("erased")] = set(clients)
        return word

    def known(self, clients):
        """Return each secret that has been sent to anyone, and to whom."""
        found = defaultdict(list)
        for client in clients:
            received = client.received_bytes()
            for secret in self._readers:
                if secret.encode() in received:
                    found[secret].append(client)
        return found

    def may_know(self, client, secret):
        if secret in self._erased:
            return client in self._erased[secret]
        if secret in self._barred:
            return client.seat.id != self._barred[secret]
        readers = self._readers[secret]
        return client.seat.id in readers or (client.seat.role == "gm" and READER_GMS in readers)
