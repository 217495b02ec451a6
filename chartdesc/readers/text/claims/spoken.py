"""Every number of the prose in its sentence, for a figure to account for."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from chartdesc.model import Chart, Description
from chartdesc.model.claims import Quantity
from chartdesc.model.spoken import Sentence, Speech, Spoken
from chartdesc.readers.text.claims.loose import loose_claims
from chartdesc.readers.text.claims.passages import Passage, passages_of
from chartdesc.readers.text.layout.items import Item
from chartdesc.readers.text.phrases.amounts import Amount

_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?")
_MOST_BEFORE = 400
_MOST_NUMBERS = 40


def speech_of(description: Description, figure: Chart) -> Speech:
    """Claims are read only beside one panel, where a name cannot be of another."""
    prose = {path: place for path, place in description.sources.items() if path.startswith("prose/")}
    beside = Description(chart=figure, prose=description.prose, sources=prose)
    return Speech(spoken_numbers(description), loose_claims(beside) if len(figure.panels) == 1 else ())


def spoken_numbers(description: Description) -> list[Sentence]:
    """The sentences that have numbers, outside the account of the axes."""
    return [
        sentence
        for passage in passages_of(description)
        if passage.origin and passage.section != "components"
        for item in passage.items
        if item.amounts and item.form not in ("heading", "header")
        for sentence in _sentences(passage, item)
    ]


def _sentences(passage: Passage, item: Item) -> Iterator[Sentence]:
    bare, keys = passage.source.bare, tuple(_keys(passage, item))
    amounts = {
        number: [one for one in group if not (one.date or one.numeral.doubt)]
        for number, group in groupby(item.amounts, lambda one: item.words[one.at].sentence)
    }
    for number, group in groupby(item.words, lambda word: word.sentence):
        words = list(group)
        start, end = words[0].start, words[-1].end
        if 0 < len(amounts.get(number, ())) <= _MOST_NUMBERS:
            numbers = tuple(_spoken(passage, item, one, start) for one in amounts[number])
            yield Sentence(bare[start:end], keys, bare[max(item.start, start - _MOST_BEFORE) : start], numbers)


def _keys(passage: Passage, item: Item) -> Iterator[str]:
    if item.form == "cell" and item.parent:
        heads = (item.column, *item.parent.children[: min(item.turn, 1)])
        yield from (passage.source.bare[one.start : one.end] for one in heads if one)
    while item.parent:
        item = item.parent
        if item.key:
            yield passage.source.bare[item.key[0].start : item.key[-1].end]


def _spoken(passage: Passage, item: Item, amount: Amount, origin: int) -> Spoken:
    start, end, value = item.words[amount.first].start, item.words[amount.last].end, amount.value
    written = _DIGITS.search(item.words[amount.at].key)
    digits = Decimal(written[0].replace(",", "")).copy_sign(value) if written else value
    return Spoken(
        passage.place(start, end),
        start - origin,
        end - origin,
        Quantity(value, amount.is_hedged, amount.bound, amount.unit),
        digits if digits and abs(value / digits) in (10**3, 10**6, 10**9, 10**12) else value,
        is_an_end=any(tie.startswith(("dash", "between")) for tie in amount.ties),
        is_a_place="places" in amount.ties or "keys" in amount.ties,
        is_a_word=written is None,
        is_listed=amount.rank[1] > 1,
    )
