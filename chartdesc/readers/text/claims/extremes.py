"""Claims of first or last place: "A is highest", "A peaks at step 5", "A leads"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from chartdesc.model import Category, Position
from chartdesc.model.claims import Among, Extreme, Scope
from chartdesc.readers.text.claims.parts import Part
from chartdesc.readers.text.claims.phrases import Phrase
from chartdesc.readers.text.claims.ranking import is_about_values, sense_of
from chartdesc.readers.text.claims.scopes import named_by

_MOST_NAMES = 100
_LOCAL_WORDS = ("first", "again", "early", "another", "small", "minor", "peaks occur", "twice", "a trough", "a peak")


def extremes(part: Part) -> Iterator[Extreme]:
    """The first superlative of the clause."""
    index = next((at for at, phrase in enumerate(part.phrases) if _is_a_superlative(part, at, phrase)), None)
    if index is None or _is_qualified(part, index) or not is_about_values(part, index):
        return
    word, scope = part.phrases[index], part.stretched(part.scope_of(part.phrases))
    scope = replace(scope, moment="end") if word.text.startswith("finish") and not scope.places else scope
    # In "B, in red, fares worst" the series is not known, and it is not the place that fares so.
    is_lost = (
        len(part.passage.setting.series) > 1
        and not (scope.series or part.subject.places)
        and part.phrases[0].tag == "word"
    )
    if is_lost or not _has_a_subject(part, index) or (among := _among(part, index, scope)) == "nothing":
        return
    is_turning, has_article = word.tag == "turning", _has_article(part, word)
    yield Extreme(
        part.place,
        scope,
        sense_of(part, word, scope),
        among,
        may_be_local=is_turning and (len(scope.places) > 1 or any(cue in part.words for cue in _LOCAL_WORDS)),
        everywhere=part.is_everywhere,
        # Of a row of peaks the text may give only the tops, and "is highest" may go on to say where.
        is_sure=len(scope.places) < 2
        if is_turning
        else has_article or bool(scope.places or scope.moment) or part.phrases[-1] is part.sentence[-1],
    )


def _is_a_superlative(part: Part, index: int, phrase: Phrase) -> bool:
    """So is "leads", where no rival follows."""
    following = part.phrases[index + 1 : index + 2]
    is_placed = all(one.tag in ("every", "prep") or one.prep in ("in", "at") for one in following)
    return phrase.tag in ("rank", "turning") or (
        phrase.text in ("leads", "lead") and phrase.tag == "beats" and is_placed
    )


def _has_article(part: Part, word: Phrase) -> bool:
    return (
        word.tag == "beats"
        or part.passage.source.bare[max(word.start - 4, 0) : word.start + 4].lower().count("the ") > 0
    )


def _is_qualified(part: Part, index: int) -> bool:
    """Whether other words make it less than a plain ranking."""
    others = [phrase for at, phrase in enumerate(part.phrases) if at != index]
    before = part.phrases[index - 1] if index else None
    is_in_passing = before is not None and before.tag == "prep" and before.value not in ("with", "at", "to", "for")
    return (
        part.is_doubtful
        or part.has_vague_stretch
        or is_in_passing
        or any(phrase.tag in ("than", "beats", "ordinal") for phrase in others)
        or (part.has("moment") and part.passage.section == "analysis")
        or _is_one_of_several(part, index)
    )


def _has_a_subject(part: Part, index: int) -> bool:
    word, first = part.phrases[index], part.phrases[0]
    is_placed = bool(named_by(part.passage, part.phrases).places)
    if any(phrase.tag == "mention" and phrase.value == Scope() for phrase in part.phrases):
        return False
    if index and first.tag == "mention" and first.value.panels and not first.prep:
        # "Site A has the lowest share of refunds" ranks the panels.
        return False
    if any(_is_part_of_other_names(part, place) for place in part.subject.places):
        return False
    is_along_x = (
        part.phrases[index - 1].value == "at" if index else part.has("mention", "amount") and not part.has("link")
    )
    if is_along_x and part.passage.setting.kind == "scatter":
        # "The heaviest hybrid" is one of a series' points.
        return False
    if word.text in ("maximum", "minimum") or (word.tag == "turning" and part.passage.section == "analysis"):
        # These mostly lead to a value.
        return is_placed or (word.tag == "rank" and bool(part.subject.series))
    return part.has("mention", "amount") or part.subject != Scope() or part.key != Scope()


def _is_part_of_other_names(part: Part, place: Position) -> bool:
    """ "Total" may then stand for all of "Urban (Total)" and "Rural (Total)"."""
    names = part.passage.setting.frame.categories[:_MOST_NAMES]
    return isinstance(place, Category) and any(f"({place.name})" in name for name in names)


def _among(part: Part, index: int, scope: Scope) -> Among | Literal["nothing"] | None:
    """What it is ranked among; None where that may be its own course or the other series."""
    word, following = part.phrases[index], part.phrases[index + 1 : index + 2]
    names = [phrase.value for phrase in part.phrases if phrase.tag == "mention"]
    link = next((at for at, phrase in enumerate(part.phrases) if phrase.tag in ("link", "mention", "amount")), 0)
    if index < link and part.phrases[link].tag == "link" and part.setting == Scope() and scope.series and scope.places:
        return "all"
    is_own = (
        word.tag == "turning"
        or re.search(r"\b(?:its|their) |'s ", part.words) is not None
        or (bool(scope.places) and [(noun.tag, noun.value) for noun in following] == [("measure", "x")])
        or (
            bool(part.key.series)
            and not any(name.series for name in names)
            and bool(named_by(part.passage, following).places)
        )
        or (
            bool(part.subject.places)
            and any(one.tag == "mention" and one.value.series and not one.prep for one in following)
        )
    )
    if is_own or not scope.series:
        return "places" if scope.places else "nothing"
    # "A has the highest score at step 5" sets A against the others; "A is highest at step 5" may be its own peak.
    is_answer = [one.tag for one in part.phrases[-2:]] == ["link", "mention"] and bool(names[-1].series)
    is_subject = any(one.tag == "mention" and one.value.series for one in part.phrases[:index]) or is_answer
    return "series" if not scope.places or (is_subject and _has_article(part, word)) else None


def _is_one_of_several(part: Part, index: int) -> bool:
    """As in "the two highest" and "highest on four tasks", but not "the highest of the six" or "in all three"."""
    counts = [at for at, phrase in enumerate(part.phrases) if phrase.tag == "count" and phrase.text != "single"]
    return any(one.text == "the two" for one in part.phrases[max(index - 1, 0) : index]) or any(
        at < index or not (part.phrases[at - 1].value == "of" or part.phrases[at - 1].tag == "every") for at in counts
    )
