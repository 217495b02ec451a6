"""Superlatives, comparatives and ordinals, with the names that stand around them."""

import re
from collections.abc import Iterator
from itertools import takewhile

from chartdesc.model import Number
from chartdesc.model.claims import Among, Claim, Comparison, Extreme, Placing, Scope, Sense
from chartdesc.readers.text.claims.loose.clauses import Clause
from chartdesc.readers.text.claims.phrases import Sentence
from chartdesc.readers.text.claims.ranking import sense_of
from chartdesc.readers.text.claims.vocabulary import content_words

_NARROWING = re.compile(
    r"\b(?:except|apart from|aside from|other than|second|third|next|among (?:the )?(?:rest|remain|other)|of the rest"
    r"|remaining|otherwise|one of the|(?:two|three|four) (?:\w+est|most|least)|only (?!\d)|until|up to|relative)"
    r"|^of the \w+ \w+ \w+,"
)
_PLACING = re.compile(
    r"\b(second|third)[- ](?:(largest|highest|biggest|tallest|longest|most)|smallest|lowest|shortest|least)\b"
)
_OPEN_ENDED = re.compile(r"\b(?:through|onwards?|early on)\b")
_STRETCHING = ("from", "after", "before", "between", "during")
_VAGUE = ("the most", "the least", "more", "less")


def placings(clause: Clause) -> Iterator[Placing]:
    """ "A is the second largest"."""
    found, scope = _PLACING.search(clause.words), _scope(clause, [*clause.opening, *clause.phrases])
    is_narrowed = clause.speaks_of_change(clause.words) or clause.part.has("negation") or "among" in clause.words
    if found and not is_narrowed and max(len(scope.series), len(scope.places)) == 1:
        yield Placing(clause.part.place, scope, "high" if found[2] else "low", 2 if found[1] == "second" else 3)


def ranks(clause: Clause) -> Iterator[Claim]:
    """Of its first word of rank or comparison."""
    phrases = clause.phrases
    at = next((at for at, one in enumerate(phrases) if one.tag in ("rank", "than", "beats")), None)
    moves = any(one.tag == "verb" and one.value in ("rise", "fall", "gain", "lose") for one in phrases)
    is_of_a_change = moves or clause.is_of_a_change or clause.speaks_of_change(clause.words)
    if at is None or is_of_a_change or _NARROWING.search(clause.words) or not (sense := _sense(clause, at)):
        return
    pivot = next((index for index, one in enumerate(phrases) if one.tag in ("connective", "beats")), None)
    if phrases[at].tag == "rank" or pivot is None:
        yield from _extreme(clause, at, sense)
    elif sense != "either":
        yield from _comparison(clause, pivot, sense)


def _sense(clause: Clause, at: int) -> Sense | None:
    """ "The most efficient" could be at either end, and "the most vitamin C" only at one.

    None where it ranks something unknown, such as "the biggest underspend", that several series could make up.
    """
    setting, word, following = clause.setting, clause.phrases[at], clause.phrases[at + 1 : at + 2]
    sense, is_high_good = sense_of(clause.part, word, Scope()), setting.is_high_good((), unless_told=True)
    if word.text.startswith("outperform") and is_high_good is not None:
        return "high" if is_high_good else "low"
    stems = {one[:5] for noun in following if noun.tag == "word" for one in content_words(noun.text)}
    is_unknown = bool(stems) and stems.isdisjoint(one[:5] for one in setting.value_words)
    is_vague = word.text in _VAGUE
    if word.tag != "rank":
        return "either" if is_vague and is_unknown and clause.part.has("link") and not is_high_good else sense
    if is_unknown and len(setting.series) > 1 and not clause.subject:
        return None
    return "either" if (is_vague and (is_unknown or not following)) or setting.shows_change else sense


def _scope(clause: Clause, phrases: Sentence) -> Scope:
    """A claim about a stretch stands if it holds anywhere."""
    named = clause.named(phrases)
    is_stretched = any(one.tag == "amount" and one.prep in _STRETCHING for one in phrases)
    places = () if is_stretched or _OPEN_ENDED.search(clause.words) else tuple(dict.fromkeys(clause.places_in(phrases)))
    return Scope(named.series, places, moment="end" if named.moment == "end" and not places else None)


def _extreme(clause: Clause, at: int, sense: Sense) -> Iterator[Extreme]:
    word, count = clause.phrases[at], len(clause.setting.series)
    own = _scope(clause, list(takewhile(lambda one: one.tag != "beats", clause.phrases)))
    opening = _scope(clause, clause.opening)
    scope = Scope(own.series or opening.series, own.places or opening.places, moment=own.moment or opening.moment)
    is_of_two = count == 2 and bool(clause.subject) and word.text not in _VAGUE
    is_among_some = "among" in clause.words and not (opening.series or opening.places) and count < 2
    is_one = bool(own.series or own.places) and max(len(scope.series), len(scope.places)) == 1
    is_narrowed = is_among_some or clause.part.key.places
    if is_one and (word.tag == "rank" or is_of_two) and not is_narrowed and _ranks_values(clause, at, scope):
        yield Extreme(clause.part.place, scope, sense, _among(clause, at, scope, opening))


def _ranks_values(clause: Clause, at: int, scope: Scope) -> bool:
    """ "At the lowest dose" and "the heaviest breed, at 78 kg" rank places along the x axis."""
    part, before = clause.part, clause.phrases[:at]
    is_in_passing = any(one.tag == "prep" and one.value in ("at", "in", "with", "for", "of") for one in before[-1:])
    is_a_subject = not any(one.tag in ("verb", "link", "word") for one in before)
    has_numbers = part.has("amount") or any(isinstance(place, Number) for place in scope.places)
    if is_in_passing or (is_a_subject and has_numbers and not part.has("look")):
        return False
    # Without a subject of its own it goes on about one of the series that was named earlier.
    has_a_subject = clause.named(clause.head).places or (is_a_subject and part.has("look", "link", "measure"))
    return bool(scope.series or has_a_subject) or len(clause.setting.series) < 2


def _among(clause: Clause, at: int, scope: Scope, opening: Scope) -> Among | None:
    """ "A has the highest score at step 5" may be either; "A is highest at step 5" is A's own peak."""
    word, is_of_a_series = clause.phrases[at], bool(clause.named(clause.head).series)
    if not scope.places or (is_of_a_series and (opening.places or word.tag == "than")):
        return "series"
    has_article = word.text.startswith("the ") or clause.part.passage.source.bare.endswith("the ", 0, word.start)
    if not scope.series or opening.series or (is_of_a_series and not has_article):
        return "places"
    return "all" if not clause.head and clause.part.has("look") else None


def _comparison(clause: Clause, pivot: int, sense: Sense) -> Iterator[Comparison]:
    """Each side has from the other, or from the opening, what it leaves open."""
    before, after = clause.phrases[:pivot], clause.phrases[pivot + 1 :]
    left, right, opening = (_scope(clause, phrases) for phrases in (before, after, clause.opening))
    rival = next((one for one in after[:3] if one.tag in ("mention", "amount")), None)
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
    yield Comparison(clause.part.place, *(sides if sense == "high" else sides[::-1]), everywhere=False)
