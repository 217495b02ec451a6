"""Claims of rank and direction by their cue words alone, for a chart of which every value is known.

Unknown words are passed over. A claim is made only as far as every likely reading of its clause goes.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from chartdesc.model import Description, Number, Position
from chartdesc.model.claims import Claim, Comparison, Extreme, Placing, Scope, Sense, Trend
from chartdesc.readers.text.claims.parts import Part, parts_in
from chartdesc.readers.text.claims.passages import passages_of
from chartdesc.readers.text.claims.phrases import Phrase, Sentence
from chartdesc.readers.text.claims.ranking import sense_of
from chartdesc.readers.text.claims.scopes import named_by
from chartdesc.readers.text.claims.topics import topics_of
from chartdesc.readers.text.claims.trends import is_backward, is_no_move, own_phrases
from chartdesc.readers.text.claims.vocabulary import content_words

_PREDICATES = ("verb", "link", "rank", "turning", "than", "beats")
_NARROWING = re.compile(
    r"\b(?:except|apart from|aside from|other than|second|third|next|among (?:the )?(?:rest|remain|other)|of the rest"
    r"|remaining|otherwise|one of the|(?:two|three|four) (?:\w+est|most|least)|only (?!\d)|until|up to|relative|^of the \w+ \w+ \w+,)"
)
_OF_CHANGE = re.compile(
    r"\b(?:gaps?|gains?|drops?|changes?|increases?|decreases?|declines?|rises?|falls?|growth|jumps?|loss(?:es)?|improve\w*"
    r"|differences?|spread|margins?|lead|advantage|benefit\w*|steps?|slopes?|swings?|vari\w+|progress|shortfall|irregular|range|sensitiv\w+|stable|even\w*"
    r"|steep\w*|gradual\w*|slowly|quickly|rapidly|sharply|similar|close\w*|balanced|affect\w*|effects?|shaded|width|shares?|proportion\w*|gained|lost)\b"
)
_GOES_ON = re.compile(
    r"\b(?:then|after|afterwards?|thereafter|from there|beyond|following|next|follows|rest of|again)\b"
)
_AT_THE_END = re.compile(r"\b(?:last|final) (?:\w+ )?\w+s\b")
_OVERALL = re.compile(
    r"\b(?:overall|general\w*|trends?|(?:over|across|along|throughout) (?:the |time)|each|every|steadily|progressively"
    r"|left to right|with \w+|as \w+)"
)
_TURNS = re.compile(
    r"\b(?:then|before|after\w*|until|first|initially|early|later?|again|back|recover\w*|rebound\w*|peak\w*)\b"
)
_BETWEEN_TWO = re.compile(r"\bbetween the two\b")
_PLACING = re.compile(
    r"\b(second|third)[- ](largest|highest|biggest|tallest|longest|most|smallest|lowest|shortest|least)\b"
)
_UP_TO = re.compile(r"\b(?:through|onwards?|early on)\b")
_SIGNED = re.compile(r"\b(positive|negative|inverse)\b[\w, ]{0,20}(?:relation|correlat|associat)")
_BECOMING = re.compile(r"\b(?:gets?|becomes?|grows?) (?:\w+ly |ever )?$")
_AN_ARTICLE = re.compile(
    r"\b(?:an?|the|its|their|of|in|with|only|\w+est) (?:(?:\w+ly )?(?:sharp|steep|large|marked|small|slight|big) )?$"
)
_NOUNS = ("word", "measure", "derived", "verb", "generic")
_MOST_UNKNOWN = 3
_SIZES = {"high": True, "low": False}
_MOVES = {"gain": True, "gains": True, "lose": False, "loses": False}
_VERBS = dict.fromkeys(("builds", "strengthens"), True) | dict.fromkeys(
    ("recedes", "wanes", "erodes", "fades", "weakens", "subsides", "halves"), False
)


def loose_claims(description: Description) -> list[Claim]:
    """Of the sections that describe the chart. An interpretation may speak of other things."""
    claims: list[Claim] = []
    for passage in passages_of(description):
        for item, topic in topics_of(passage).items() if passage.section != "components" else ():
            carried, last, is_of_a_change = topic.scope.series, None, False
            parts = list(parts_in(passage, item, topic.scope))
            for part in parts:
                clause = _Clause(part, parts, carried, last, is_of_a_change)
                claims += clause.claims()
                carried, is_of_a_change = clause.series, clause.is_of_a_change
                last = next(reversed(clause.places_in(part.phrases)), last)
    return claims


class _Clause:
    """`carried` are the series of the clauses before it in its item, and `last` the last place that they name."""

    def __init__(
        self, part: Part, fellows: list[Part], carried: tuple[str, ...], last: Position | None, follows_a_change: bool
    ) -> None:
        self._part, self._fellows, self._last = part, fellows, last
        self._setting, bare, first = part.passage.setting, part.passage.source.bare, part.phrases[0]
        earlier = [one for one in part.sentence if one.start < first.start]
        is_introduced = not any(one.tag in ("verb", "link", "compare") for one in earlier)
        self._opening = earlier if is_introduced else []
        start = part.sentence[0].start - 14 if is_introduced else earlier[-1].end
        self._words = re.split(r"[.*-] |\n", bare[max(start, 0) : part.phrases[-1].end].lower())[-1].strip()
        self._head = list(takewhile(lambda one: one.tag not in _PREDICATES and not one.motion, part.phrases))
        # In "tracks the blue line" the name is no subject.
        self._head = [] if self._head and self._head[0].tag == "compare" else self._head
        self.subject = named_by(part.passage, self._head).series or named_by(part.passage, self._opening).series
        is_new = any(one.tag in ("word", "measure", "group", "things", "derived") for one in self._head)
        self.series = self.subject or (part.key.series if is_new else carried)
        self.is_of_a_change = self._speaks_of_change(_words_of(self._head)) or (follows_a_change and not self._head)

    def claims(self) -> Iterator[Claim]:
        """None for a clause that denies, or that is about the figure as such."""
        phrases = [*self._opening, *self._part.phrases]
        if placing := self._placing():
            yield placing
        is_denied = any(
            one.tag == "negation" or (one.tag == "doubt" and one.text not in ("among", "next", "average"))
            for one in phrases
        )
        is_one_of_several = bool(self._opening) and self._words[: -len(self._part.place.text)].endswith(" and ")
        is_of_the_figure = any(one.tag in ("figure", "kind") for one in self._head[:2]) and not self.subject
        if (
            is_denied
            or is_one_of_several
            or (is_of_the_figure and self._part.phrases[0].tag != "rank")
            or any(one.tag == "mention" and one.value == Scope() for one in phrases)
        ):
            return
        yield from (replace(one, is_sure=False, is_plain=True) for one in (*self._ranks(), *self._trends()))

    def places_in(self, phrases: Sentence) -> list[Position]:
        """A number is a place wherever the x axis has room for it, unless it reads as a value."""
        found: list[Position] = []
        for one in phrases:
            if one.tag == "mention":
                found += one.value.places
            elif one.tag == "amount" and self._is_a_place(one):
                found += [self._setting.placed(end.position) for end in (one.value, one.upto) if end]
        return found

    def _is_a_place(self, amount: Phrase) -> bool:
        fit = self._setting.frame.fit(amount.value.value)
        is_led = amount.prep is not None and amount.start <= self._part.phrases[0].start and amount.prep != "to"
        is_a_sample = fit[0] == "x" and (is_led or fit[1] == "-") and not amount.value.is_hedged
        return amount.role == "x" or is_a_sample

    def _speaks_of_change(self, words: str) -> bool:
        """Of something worked out from the values, unless that is what the axis measures."""
        is_shared = self._setting.kind == "pie" or "%" in self._setting.frame.y_words
        plotted = self._setting.frame.y_words | ({"share", "proportion"} if is_shared else set())
        return any(not content_words(word) <= plotted for word in _OF_CHANGE.findall(words))

    def _sense(self, word: Phrase, following: Sentence) -> Sense | None:
        """ "The most efficient" could be at either end, and "the most vitamin C" only at one.

        None where it ranks something unknown, such as "the biggest underspend", that several series could make up.
        """
        setting, sense = self._setting, sense_of(self._part, word, Scope())
        is_high_good = setting.is_high_good((), unless_told=True)
        if word.text.startswith("outperform") and is_high_good is not None:
            sense = "high" if is_high_good else "low"
        noun = following[0].text if following and following[0].tag == "word" else ""
        is_unknown = bool(noun) and not {one[:5] for one in content_words(noun)} & {
            one[:5] for one in setting.value_words
        }
        is_vague = word.text in ("the most", "the least", "more", "less")
        if word.tag != "rank":
            return "either" if is_vague and is_unknown and self._part.has("link") and not is_high_good else sense
        if is_unknown and len(setting.series) > 1 and not self.subject:
            return None
        return "either" if (is_vague and (is_unknown or not following)) or setting.shows_change else sense

    def _placing(self) -> Placing | None:
        found, scope = _PLACING.search(self._words), self._scope([*self._opening, *self._part.phrases])
        if not found or self._speaks_of_change(self._words) or self._part.has("negation") or "among" in self._words:
            return None
        sense: Sense = "low" if found[2] in ("smallest", "lowest", "shortest", "least") else "high"
        is_one = len(scope.series) < 2 and len(scope.places) < 2 and bool(scope.series or scope.places)
        turn = 2 if found[1] == "second" else 3
        return Placing(self._part.place, scope, sense, turn, is_sure=False, is_plain=True) if is_one else None

    def _ranks(self) -> Iterator[Claim]:
        phrases = self._part.phrases
        cues = [at for at, one in enumerate(phrases) if one.tag in ("rank", "than", "beats")]
        if not cues or self.is_of_a_change or self._speaks_of_change(self._words) or _NARROWING.search(self._words):
            return
        if any(one.motion in ("rise", "fall") or one.text in _MOVES for one in phrases if one.tag == "verb"):
            return
        at = cues[0]
        sense = self._sense(phrases[at], phrases[at + 1 :])
        pivot = next((index for index, one in enumerate(phrases) if one.tag in ("connective", "beats")), None)
        if sense is None:
            return
        if phrases[at].tag == "rank" or pivot is None:
            yield from self._extreme(at, sense)
        elif sense != "either":
            yield from self._comparison(pivot, sense)

    def _scope(self, phrases: Sentence) -> Scope:
        named = named_by(self._part.passage, phrases)
        is_stretched = any(
            one.prep in ("from", "after", "before", "between", "during") for one in phrases if one.tag == "amount"
        ) or _UP_TO.search(self._words)
        places = () if is_stretched else tuple(dict.fromkeys(self.places_in(phrases)))
        return Scope(named.series, places, moment=None if places else named.moment if named.moment == "end" else None)

    def _extreme(self, at: int, sense: Sense) -> Iterator[Extreme]:
        phrases = list(takewhile(lambda one: one.tag != "beats", self._part.phrases))
        own, opening = self._scope(phrases), self._scope(self._opening)
        is_of_two = phrases and self._part.phrases[at].tag == "than"
        is_vague = self._part.phrases[at].text in ("more", "less")
        if (is_of_two and (len(self._setting.series) != 2 or not self.subject or is_vague)) or not (
            own.series or own.places
        ):
            return
        if "among" in self._words and not (opening.series or opening.places) and len(self._setting.series) < 2:
            return
        scope = Scope(own.series or opening.series, own.places or opening.places, moment=own.moment or opening.moment)
        if len(scope.series) > 1 or len(scope.places) > 1 or self._part.key.places:
            return
        before = phrases[at - 1] if at else None
        is_in_passing = (
            before is not None and before.tag == "prep" and before.value in ("at", "in", "with", "for", "of")
        )
        is_a_subject = not any(one.tag in ("verb", "link", "word") for one in phrases[:at])
        has_numbers = any(isinstance(place, Number) for place in scope.places) or self._part.has("amount")
        if is_in_passing or (is_a_subject and has_numbers and not self._part.has("look")):
            # "The heaviest breed, at 78 kg" is the last along the x axis.
            return
        subject = named_by(self._part.passage, self._head)
        is_first = bool(subject.series) and (bool(opening.places) or is_of_two)
        among = "series" if is_first or not scope.places else "places" if not scope.series or opening.series else None
        has_article = self._part.passage.source.bare.endswith("the ", 0, phrases[at].start)
        if among is None and subject.series and not (has_article or phrases[at].text.startswith("the ")):
            among = "places"
        if not self._head and not subject.series:
            among = among if among or not self._part.has("look") else "all"
        is_elliptic = is_a_subject and not self._part.has("look", "link", "measure")
        if not (scope.series or subject.places or (is_a_subject and not is_elliptic)) and len(self._setting.series) > 1:
            # It goes on about something that was named earlier.
            return
        yield Extreme(self._part.place, scope, sense, among)

    def _comparison(self, pivot: int, sense: Sense) -> Iterator[Comparison]:
        phrases = self._part.phrases
        left, right, opening = (
            self._scope(phrases[:pivot]),
            self._scope(phrases[pivot + 1 :]),
            self._scope(self._opening),
        )
        rival = next((one for one in phrases[pivot + 1 : pivot + 4] if one.tag in ("mention", "amount")), None)
        if rival is None or rival.tag == "amount":
            return
        if rival.value.series and len(left.series) == 1 == len(right.series) and left.series != right.series:
            places = left.places or right.places or opening.places
            sides = Scope(left.series, places), Scope(right.series, right.places or places)
        elif rival.value.places and len(left.places) == 1 == len(right.places) and left.places != right.places:
            series = left.series or right.series or opening.series
            sides = Scope(series, left.places), Scope(series, right.places)
        else:
            return
        yield Comparison(self._part.place, *(sides if sense == "high" else sides[::-1]), everywhere=False)

    def _direction(self, phrases: Sentence) -> bool | None:
        """None unless all its words of motion agree."""
        triples = zip([None, *phrases], phrases, [*phrases[1:], None], strict=False)
        found = {self._rises(*triple) for triple in triples} - {None}
        found |= {signed[1] == "positive" for signed in _SIGNED.finditer(self._words)}
        return found.pop() if len(found) == 1 else None

    def _rises(self, before: Phrase | None, word: Phrase, following: Phrase | None) -> bool | None:
        if word.tag == "than":
            return _SIZES.get(word.value) if _BECOMING.search(self._words.partition(word.text)[0]) else None
        if word.tag == "verb" and word.text in _MOVES:
            return _MOVES[word.text] if following and following.tag in ("hedge", "amount", "measure") else None
        if word.motion not in ("rise", "fall"):
            return _VERBS.get(word.text.split()[-1]) if word.tag == "word" and not self._part.has("amount") else None
        is_a_noun = (
            not word.text.endswith(("ward", "ing"))
            and _AN_ARTICLE.search(self._words.rpartition(word.text)[0]) is not None
        )
        is_an_adjective = word.text.endswith(("ing", "ward")) and (
            (
                following is not None
                and following.start == word.end + 1
                and following.tag in _NOUNS
                and not following.prep
            )
            or (before is not None and before.tag == "amount")
        )
        is_plotted = content_words(word.text) <= self._setting.value_words
        return (
            None
            if is_a_noun or is_an_adjective or is_plotted or is_no_move(self._part, word)
            else word.motion == "rise"
        )

    def _trends(self) -> Iterator[Claim]:
        part, phrases = self._part, own_phrases(self._part)
        rises = self._direction(phrases)
        head = _words_of(self._head)
        unknown = (
            content_words(" ".join(one.text for one in self._head if one.tag == "word")) - self._setting.value_words
        )
        is_derived = self.is_of_a_change or len(unknown) > _MOST_UNKNOWN or "concave" in self._words
        if rises is None or is_derived or is_backward(part) or part.has("connective", "rank", "beats"):
            return
        if self._setting.shows_change or (self._setting.may_be_negative and self._setting.kind == "bar"):
            # There "a fall" may be a bar below zero.
            return
        if any((one.tag, one.value) == ("measure", "x") for one in self._head) or _MOVES.keys() & set(head.split()):
            return
        named = named_by(part.passage, [one for one in (*self._opening, *phrases) if one.tag == "mention"])
        is_across = any(
            one.tag == "mention" and one.value.series and one.prep in ("from", "between") for one in phrases
        )
        if (len(named.series) == 2 and is_across) or (
            _BETWEEN_TWO.search(self._words) and len(self._setting.series) == 2
        ):
            first, second = (
                Scope((name,), named.places)
                for name in (named.series if len(named.series) == 2 else self._setting.series)
            )
            yield Comparison(part.place, *((second, first) if rises else (first, second)), everywhere=False)
            return
        series = self.series
        is_total = "total" in head and not series and any(one.stacked for one in self._setting.chart.panels)
        if named_by(part.passage, self._head).places and not self._stretch(phrases) and len(self._setting.series) > 1:
            return
        stretch = self._stretch(phrases)
        others = [one for one in self._fellows if one is not part and one.sentence is part.sentence]
        has_turns = _TURNS.search(self._words) or any(
            phrase.motion
            for one in others
            for phrase in one.phrases
            if phrase.motion in ("rise", "fall", "peak", "low", "dip")
        )
        is_whole = bool(_OVERALL.search(self._words)) and not has_turns and not self.places_in(phrases)
        yield Trend(
            part.place,
            Scope(series, stretch=stretch),
            rises,
            monotonic=False,
            is_partial=stretch is None and not is_whole,
            of="total" if is_total else None,
        )

    def _stretch(self, phrases: Sentence) -> tuple[Position | None, Position | None] | None:
        led = [
            one
            for one in (*self._opening, *phrases)
            if one.prep in ("from", "between", "after", "to", "and") or one.value == "after"
        ]
        places = self.places_in(led)
        is_opened = any(one.prep in ("from", "between", "after") and self.places_in([one]) for one in led)
        if (
            is_opened
            and len(places) <= 2
            and not any(one.role == "y" and not self.places_in([one]) for one in phrases if one.prep == "from")
        ):
            return places[0], (places[1] if len(places) == 2 else None)
        if self.places_in([*self._opening, *phrases]):
            return None
        xs = self._setting.places
        if _AT_THE_END.search(self._words) and len(xs) > 2:
            return xs[-2], None
        goes_on = _GOES_ON.search(self._words) and not _OVERALL.search(self._words.replace("steadily", ""))
        return (self._last, None) if self._last and goes_on else None


def _words_of(phrases: Sentence) -> str:
    return " ".join(one.text for one in phrases if one.tag != "mention")
