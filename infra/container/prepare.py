#!/usr/bin/env python3
"""Runs before any other container: refuses unsafe settings, then provides the credentials."""

import ipaddress
import os
import secrets
import sys
from pathlib import Path

# MinIO takes nothing shorter.
SHORTEST = {
    "ROOMSIGHT_REDIS_PASSWORD": 8,
    "ROOMSIGHT_S3_ACCESS_KEY": 3,
    "ROOMSIGHT_S3_SECRET_KEY": 8,
}


def main() -> int:
    if problems := find_problems():
        for problem in problems:
            print(f"Refusing to start: {problem}", file=sys.stderr)
        return 2
    folder = Path(os.environ["ROOMSIGHT_SECRETS_DIR"])
    for name in SHORTEST:
        if given := os.environ.get(name):
            write_secret(folder / name, given)
        elif not (folder / name).exists():
            write_secret(folder / name, secrets.token_hex(20))
    # Kept, so that a server recreated from a shell without it is not left open behind the gateway.
    if token := os.environ.get("ROOMSIGHT_TOKEN", "").strip():
        write_secret(folder / "ROOMSIGHT_TOKEN", token)
    # Redis has no password-file option, and its command line is visible to the whole host.
    password = (folder / "ROOMSIGHT_REDIS_PASSWORD").read_bytes()
    escaped = "".join(f"\\x{byte:02x}" for byte in password)
    write_secret(folder / "redis.conf", f'requirepass "{escaped}"\n')
    return 0


def find_problems() -> list[str]:
    problems = []
    address = os.environ["ROOMSIGHT_PUBLISHED_ON"]
    if not is_loopback(address) and not os.environ.get("ROOMSIGHT_TOKEN", "").strip():
        problems.append(
            f"ROOMSIGHT_BIND={address} would open the stack to other machines without a token. "
            "Set ROOMSIGHT_TOKEN, or unset ROOMSIGHT_BIND."
        )
    for name, shortest in SHORTEST.items():
        given = os.environ.get(name)
        if given and (len(given) < shortest or given != given.strip()):
            problems.append(f"{name} needs {shortest} characters or more, and no space at an end.")
    return problems


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address.strip("[]")).is_loopback
    except ValueError:
        return False


def write_secret(path: Path, text: str) -> None:
    # MinIO falls back to its well-known password on an empty file, so none may ever be seen.
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


if __name__ == "__main__":
    sys.exit(main())
