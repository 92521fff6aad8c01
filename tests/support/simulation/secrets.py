"""Secrets that no later command has a right to reveal, and who may know each."""

from collections import defaultdict

from tabard.engine.seats import READER_GMS


class SecretTracker:
    def __init__(self, rng):
        self._rng = rng
        self._readers = {}
        self._records = set()
        self._barred = {}
        self._erased = {}
        self._kinds = {}

    def without_secret_records(self, view):
        """Without the secret records, so that no GM is made to reveal them on purpose."""
        return {
            name: {id: one for id, one in records.items() if id not in self._records}
            for name, records in view.items()
        }

    def keep(self, args, result):
        """Once a planting is accepted. The id of a record that has a secret name is one too."""
        if args.get("name") in self._readers:
            self._records.add(result["id"])
            self._readers[result["id"]] = [READER_GMS]

    def secret_command(self, guest, players, scene, actor, sheet):
        """A command for this guest, and its arguments."""
        rng, friend = self._rng, self._rng.choice(players).seat
        word, own = f"secret{rng.getrandbits(48):012x}", guest.seat.id
        plantings = [
            ("chat.send", {"text": f"/w gm {word}"}, [own, READER_GMS]),
            ("chat.send", {"text": f"/w {friend.name} {word}"}, [own, friend.id]),
            ("chat.send", {"text": f"/r 1d20 # aloud\n/gmr 1d20 # {word}"}, [own, READER_GMS]),
            ("chat.send", {"text": f"/gmr 1d20 # {word}"}, [own, READER_GMS]),
            ("chat.send", {"text": f"/sr 1d20 # {word}"}, [own]),
        ]
        if guest.seat.role == "gm":
            hidden = {"scene": scene, "x": rng.randint(0, 9), "y": 2, "hidden": True}
            plantings += [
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
        name, args, self._readers[word] = rng.choice(plantings)
        return name, args

    def word(self, kind, *seats, gms=True):
        """A new secret for these seats."""
        word = f"secret{kind}{self._rng.getrandbits(48):012x}"
        self._readers[word] = [*seats, READER_GMS] if gms else seats
        return word

    def record(self, id, kind):
        """Makes a record's id a secret of the GMs."""
        self._readers[id], self._kinds[id] = [READER_GMS], kind

    def label(self, secret):
        """How a failure names it."""
        return f"secret{self._kinds[secret]}{secret}" if secret in self._kinds else secret

    def public_word(self, kind, but):
        """A new word that all may know but one seat."""
        self._barred[word := self.word(kind)] = but
        return word

    def erasable_word(self, guests):
        """A new word that will be erased, and that only these guests may have heard before."""
        self._erased[word := self.word("erased")] = set(guests)
        return word

    def known(self, guests):
        """Each secret that has been sent to anyone, and to whom."""
        found = defaultdict(list)
        for guest in guests:
            heard = guest.heard()
            for secret in self._readers:
                if secret.encode() in heard:
                    found[secret].append(guest)
        return found

    def may_know(self, guest, secret):
        if secret in self._erased:
            return guest in self._erased[secret]
        if secret in self._barred:
            return guest.seat.id != self._barred[secret]
        readers = self._readers[secret]
        return guest.seat.id in readers or (guest.seat.role == "gm" and READER_GMS in readers)
