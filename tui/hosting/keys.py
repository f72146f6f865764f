"""SSH keys: the host's own, and the public keys that guests send."""

import os
import sys

import asyncssh

from engine.refusal import Refusal
from saves import Home
from saves.disk import explained, replace_file

_MOST_BYTES = 100_000
_WHERE = "It is the one line in the file whose name ends in .pub, such as ~/.ssh/id_ed25519.pub."


def host_key(home: Home) -> asyncssh.SSHKey:
    """It is made the first time, and kept, so that the players' ssh knows the host again."""
    path = home.root / "host_key"
    with home.locked(), explained(f"The host key {path} cannot be read or written"):
        if not path.exists():
            replace_file(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), mode=0o600)
        elif path.stat().st_mode & 0o077:
            path.chmod(0o600)
        try:
            return asyncssh.import_private_key(path.read_bytes())
        except ValueError:
            raise Refusal(
                f"{path} is damaged. Delete it for a new one, and tell the players that it changed."
            ) from None


def key_line(key: asyncssh.SSHKey) -> str:
    """A public key as OpenSSH writes it, without its comment."""
    return b" ".join(key.export_public_key().split()[:2]).decode()


def fingerprint(line: str) -> str:
    return asyncssh.import_public_key(line).get_fingerprint()


def public_keys(file: str) -> list[str]:
    """Every key in a file, or in standard input for "-": OpenSSH's lines, or the block that PuTTY saves."""
    name = "That" if file == "-" else file
    # A key is ASCII. What is not belongs to a comment, or to the way that Windows saved it.
    text = _read(file).decode("ascii", "ignore").replace("\0", "")
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise Refusal(f"{name} is a private key, which its owner should never share. Ask for the public key. {_WHERE}")
    lines = {number: " ".join(line.split()) for number, line in enumerate(text.splitlines(), 1) if line.strip()}
    if text.lstrip().startswith("----"):
        lines = {1: "\n".join(lines.values()) + "\n"}
    keys = []
    for number, line in lines.items():
        try:
            keys += [] if line.startswith("#") else [key_line(asyncssh.import_public_key(line))]
        except ValueError:
            where = f"Line {number} of {'that' if file == '-' else file}" if len(lines) > 1 else name
            raise Refusal(f"{where} is not a whole SSH public key. {_WHERE}") from None
    if not keys:
        raise Refusal(f"{name} holds no SSH public key. {_WHERE}")
    return list(dict.fromkeys(keys))


def _read(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else open(os.path.expanduser(file), "rb") as source:
            content = source.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"The key file {file} cannot be read: {error.strerror}.") from None
    if len(content) > _MOST_BYTES:
        raise Refusal(f"{file} is too large to be an SSH public key. {_WHERE}")
    return content
