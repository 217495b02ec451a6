"""A clause with the words that introduce it, and what it takes over from the clause before."""

import re
from collections.abc import Iterator
from itertools import takewhile

from chartdesc.model import Position
from chartdesc.model.claims import Scope
from chartdesc.readers.text.claims.parts import Part, parts_in
from chartdesc.readers.text.claims.passages import Passage
from chartdesc.readers.text.claims.phrases import Phrase, Sentence
from chartdesc.readers.text.claims.scopes import named_by
from chartdesc.readers.text.claims.vocabulary import content_words
from chartdesc.readers.text.layout.items import Item

_PREDICATES = ("verb", "link", "rank", "turning", "than", "beats")
_NOUNS = ("word", "measure", "group", "things", "derived")
_HARMLESS = ("among", "next", "average")
_OF_CHANGE = re.compile(
    r"\b(?:(?:gap|gain|drop|change|increase|decrease|decline|rise|fall|jump|difference|margin|step|slope|swing|effect"
    r"|share)s?|(?:improve|benefit|vari|sensitiv|even|steep|gradual|close|affect|proportion)\w*|growth|loss(?:es)?"
    r"|spread|lead|advantage|progress|shortfall|irregular|range|stable|slowly|quickly|rapidly|sharply|similar"
    r"|balanced|shaded|width|gained|lost)\b"
)
_LONGEST_FILLER = 14


class Clause:
    """`head` is what stands before its verb, and `opening` what introduces its sentence, such as "In 2020".

    `subject` has the series that those name, and `series` those that it is about. `last` is the last place that its
    item has named before it.
    """

    def __init__(self, part: Part, fellows: list[Part], before: "Clause | None") -> None:
        self.part, self.phrases, self.setting = part, part.phrases, part.passage.setting
        self.fellows = [one for one in fellows if one is not part and one.sentence is part.sentence]
        earlier = [one for one in part.sentence if one.start < part.phrases[0].start]
        is_introduced = not any(one.tag in ("verb", "link", "compare") for one in earlier)
        self.opening = earlier if is_introduced else []
        start = max(part.sentence[0].start - _LONGEST_FILLER, 0) if is_introduced else earlier[-1].end
        written = part.passage.source.bare[start : part.phrases[-1].end].lower()
        self.words = re.split(r"[.*-] |\n", written)[-1].strip()
        head = list(takewhile(lambda one: one.tag not in _PREDICATES and not one.motion, part.phrases))
        # In "tracks the blue line" the name is no subject.
        self.head = [] if head and head[0].tag == "compare" else head
        self.subject = self.named(self.head).series or self.named(self.opening).series
        is_new = any(one.tag in _NOUNS for one in self.head)
        self.series: tuple[str, ...] = self.subject or (before.series if before and not is_new else part.key.series)
        self.is_of_a_change: bool = self.speaks_of_change(self.head_words) or bool(
            before and before.is_of_a_change and not self.head
        )
        self.last: Position | None = next(reversed(before.places_in(before.phrases)), before.last) if before else None

    @property
    def head_words(self) -> str:
        """Without the chart's names."""
        return " ".join(one.text for one in self.head if one.tag != "mention")

    @property
    def asserts(self) -> bool:
        """As one does not that denies, that is about the figure as such, or whose subject is partly unknown."""
        phrases = [*self.opening, *self.phrases]
        is_denied = any(one.tag == "negation" or (one.tag == "doubt" and one.text not in _HARMLESS) for one in phrases)
        is_one_of_several = bool(self.opening) and self.words[: -len(self.part.place.text)].endswith(" and ")
        is_of_the_figure = any(one.tag in ("figure", "kind") for one in self.head[:2]) and not self.subject
        has_a_stranger = any(one.tag == "mention" and one.value == Scope() for one in phrases)
        return not (is_denied or is_one_of_several or is_of_the_figure or has_a_stranger)

    def named(self, phrases: Sentence) -> Scope:
        """What some of its phrases name."""
        return named_by(self.part.passage, phrases)

    def places_in(self, phrases: Sentence) -> list[Position]:
        """A number is a place wherever the x axis has room for it, unless it reads as a value."""
        found: list[Position] = []
        for one in phrases:
            if one.tag == "mention":
                found += one.value.places
            elif one.tag == "amount" and self._is_a_place(one):
                found += [self.setting.placed(end.position) for end in (one.value, one.upto) if end]
        return found

    def _is_a_place(self, amount: Phrase) -> bool:
        fit = self.setting.frame.fit(amount.value.value)
        is_led = amount.prep not in (None, "to") and amount.start <= self.phrases[0].start
        return amount.role == "x" or (fit[0] == "x" and (is_led or fit[1] == "-") and not amount.value.is_hedged)

    def speaks_of_change(self, words: str) -> bool:
        """Of something worked out from the values, unless that is what the axis measures."""
        is_shared = self.setting.kind == "pie" or "%" in self.setting.frame.y_words
        plotted = self.setting.frame.y_words | ({"share", "proportion"} if is_shared else set())
        return any(not content_words(word) <= plotted for word in _OF_CHANGE.findall(words))


def clauses_in(passage: Passage, item: Item, topic: Scope) -> Iterator[Clause]:
    """Those of one item, in order."""
    parts, clause = list(parts_in(passage, item, topic)), None
    for index, part in enumerate(parts):
        yield (clause := Clause(part, parts[max(index - 8, 0) : index + 8], clause))
