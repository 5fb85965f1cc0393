"""Lists, counts and quotations as a sentence needs them."""

from collections.abc import Iterable


def listed(words: Iterable[str], joiner: str = "and", most: int = 20) -> str:
    """'A, B and C'."""
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def quoted(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'
