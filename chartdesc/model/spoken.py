"""The numbers of a text among their words, whatever the reader made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from chartdesc.model.claims import Claim, Quantity
from chartdesc.model.sources import Place


@dataclass(frozen=True, slots=True)
class Spoken:
    """`start` and `end` are offsets in its sentence. `digits` is the number without its "million" or "k".

    It `is_an_end` of a range, and `is_a_place` in "5 at 20".
    """

    place: Place
    start: int
    end: int
    quantity: Quantity
    digits: Decimal
    is_an_end: bool
    is_a_place: bool
    is_a_word: bool
    is_listed: bool


@dataclass(frozen=True, slots=True)
class Sentence:
    """`keys` are those that it stands under, nearest first, and `before` is its item up to it."""

    text: str
    keys: tuple[str, ...]
    before: str
    numbers: tuple[Spoken, ...]


@dataclass(frozen=True, slots=True)
class Speech:
    """What a text says, for a figure of few values to test. The `claims` are in the figure's own names."""

    sentences: Sequence[Sentence] = ()
    claims: Sequence[Claim] = ()
