"""A figure in a document, and the edits that describe it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Edit:
    """Text in place of that between two offsets."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Source:
    """Where the image is: the first of `paths` that exists, or `content`. With neither, `problem` says why."""

    name: str
    paths: tuple[Path, ...] = ()
    content: bytes | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Told:
    """A figure's alt text, and its long description as markdown and as HTML where that is asked for and known.

    `origin` says where the alt text came from, and `doubt` why a person should look at the figure.
    """

    alt: str
    long: str | None = None
    details: str | None = None
    origin: str = ""
    doubt: str | None = None


@dataclass(frozen=True)
class Slot:
    """`with_long` is None where the format has no place for more. It is also told whether the alt text is new."""

    offset: int
    source: Source
    has_alt: bool
    with_alt: Callable[[Told], list[Edit]]
    has_long: bool = False
    with_long: Callable[[Told, bool], list[Edit]] | None = None


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with spaces in these spans, so that nothing is found there and every offset stays."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            parts += [text[done : max(start, done)], re.sub(r"[^\r\n]", " ", text[max(start, done) : end])]
            done = end
    return "".join([*parts, text[done:]])


def line_end_of(text: str) -> str:
    """The document's own."""
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else "\n"
