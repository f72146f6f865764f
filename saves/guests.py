"""Who may join the table, over SSH or by a link, and how each proves it."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.commands.permissions import character_of
from engine.creatures.combatant import Combatant
from engine.fight.state import Fight
from engine.lookup import listed, normalized
from engine.records import Record
from engine.refusal import Refusal, plain_punctuation, quoted
from saves.home import Home, checked_name
from saves.hosting_state import read_record, write_record

# Sixteen of these make 79 bits. None can be taken for another when it is read aloud or off a screen.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LINK_LETTERS = 26  # Just over 128 bits.
_NOT_FOR_SSH = re.compile(r'^-|[`"$\\;&<>|(){}]')


class Guest(Record):
    """Someone who is invited.

    For SSH, a guest has either public `keys`, as OpenSSH writes them, or a passphrase's `salt` and `digest`.

    Attributes:
        is_dm: They get the DM's screen over SSH. A link never gives it.
        characters: The permanent ids of those whom the guest goes on playing, although they have been renamed.
        links: A hash for each of their links to the players' page.
    """

    name: str
    is_dm: bool = False
    keys: tuple[str, ...] = ()
    salt: bytes = b""
    digest: bytes = b""
    characters: tuple[str, ...] = ()
    links: tuple[bytes, ...] = ()

    @property
    def invitation(self) -> "Guest":
        """The part that lets the guest in over SSH, which no rename or link changes."""
        return replace(self, characters=(), links=())

    @property
    def has_ssh(self) -> bool:
        return bool(self.keys or self.digest)

    def owns(self, cookie: str) -> bool:
        """Whether a cookie was given in exchange for one of the guest's links."""
        return _sha256(cookie) in self.links

    def character_in(self, fight: Fight) -> Combatant | None:
        renamed = (c for c in fight.characters if not set(c.keys).isdisjoint(self.characters))
        named = (c for c in fight.characters if normalized(c.name) == normalized(self.name))
        return next(renamed, None) or next(named, None) or character_of(fight, self.name)

    def knows(self, passphrase: str) -> bool:
        """Whether this is the guest's passphrase.

        The check takes as long for a guest who has none, so that the time does not say who has one.
        """
        return hmac.compare_digest(_digest(passphrase, self.salt), self.digest)


class Guests:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home()
        self.path = self.home.root / "guests.json"

    def everyone(self) -> list[Guest]:
        return read_record(self.path, list[Guest], [], "Delete it, and invite everyone again.")

    def called(self, name: str) -> Guest | None:
        """The guest who has this name, or else logs in by it."""
        everyone, login = self.everyone(), login_name(name).lower()
        by_name = (guest for guest in everyone if normalized(guest.name) == normalized(name))
        by_login = (guest for guest in everyone if login_name(guest.name).lower() == login)
        return next(by_name, None) or next(by_login, None)

    def invite(self, name: str, keys: Sequence[str] = (), is_dm: bool = False) -> str:
        """Let someone in over SSH, in place of any earlier key or passphrase. Without keys, it returns a passphrase."""
        name = checked_name(name, "guest")
        if _NOT_FOR_SSH.search(name) or not normalized(name):
            raise Refusal(f"ssh cannot log in as {quoted(name)}. Use the character's id, or another plain name.")
        guest, passphrase = Guest(name, is_dm, tuple(keys)), ""
        if not keys:
            passphrase = "-".join(_random_letters(4) for _ in range(4))
            salt = secrets.token_bytes(16)
            guest = Guest(name, is_dm, salt=salt, digest=_digest(passphrase, salt))
        with self.home.locked():
            earlier = self.called(name) or guest
            self._put(replace(guest, characters=earlier.characters, links=earlier.links))
        return passphrase

    def link(self, name: str, keeps_earlier: bool = False) -> str:
        """Let someone in to the players' page, and return the secret of their new link. Only its hash is stored."""
        name, secret = checked_name(name, "guest"), _random_letters(_LINK_LETTERS)
        if not normalized(name):
            raise Refusal(f"{quoted(name)} has no letter or digit. Use the character's id, or another plain name.")
        with self.home.locked():
            guest = self.called(name) or Guest(name)
            earlier = guest.links if keeps_earlier else ()
            self._put(replace(guest, links=(*earlier, _sha256(cookie_for(secret)))))
        return secret

    def tie(self, fight: Fight, keys: Sequence[str]) -> None:
        """Have whoever plays these characters in this fight go on playing them under any name."""

        def tied(guest: Guest) -> Guest:
            one = guest.character_in(fight)
            is_new = one is not None and one.key in keys and one.key not in guest.characters
            return replace(guest, characters=(*guest.characters, one.key)) if one and is_new else guest

        with self.home.locked():
            if (everyone := self.everyone()) != (now := list(map(tied, everyone))):
                write_record(self.path, now)

    def player_name(self, name: str, fight: Fight) -> str:
        """What the engine knows a guest by in this fight: its character's id, if it has one there."""
        one = (self.called(name) or Guest(name)).character_in(fight)
        return one.id if one else name

    def revoke(self, name: str) -> Guest:
        with self.home.locked():
            guest = self.called(name)
            if guest is None:
                names = listed((guest.name for guest in self.everyone()), "and") or "nobody"
                raise Refusal(f"{quoted(name)} has no invitation. Invited: {names}.")
            write_record(self.path, self._all_but(name))
        return guest

    def _put(self, guest: Guest) -> None:
        write_record(self.path, [*self._all_but(guest.name), guest])

    def _all_but(self, name: str) -> list[Guest]:
        called = self.called(name)
        return [guest for guest in self.everyone() if guest != called]


def cookie_for(secret: str) -> str:
    """The cookie that a link's secret is exchanged for. The link cannot be worked out from it."""
    return _sha256(secret.lower()).hex()


@lru_cache(maxsize=256)
def login_name(name: str) -> str:
    """The name as every shell and every ssh takes it without quotes: ASCII letters and digits, with hyphens."""
    spelt = "".join(map(_in_ascii, plain_punctuation(name).replace("'", "")))
    return "-".join(re.findall("[A-Za-z0-9]+", spelt)) or "".join(f"x{ord(character):x}" for character in name)


def _in_ascii(character: str) -> str:
    """A character written in ASCII.

    A letter loses its accent. One that ASCII lacks altogether is written as its number.
    """
    bare = unicodedata.normalize("NFD", character)[0]
    if bare.isascii():
        return bare
    return "".join(part if part.isascii() else f"x{ord(part):x}" for part in character.casefold())


def _random_letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))


def _sha256(secret: str) -> bytes:
    """The hash of a secret that is too long to guess, and so needs no salt."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _digest(passphrase: str, salt: bytes) -> bytes:
    """The salted hash of a passphrase. Case, spaces and hyphens do not count, as the passphrase is typed unseen."""
    bare = normalized(passphrase[:200]).replace(" ", "")
    return hashlib.scrypt(bare.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1, dklen=32)
