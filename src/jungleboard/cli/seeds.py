"""A seed that is short enough to type again."""

import secrets


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed
