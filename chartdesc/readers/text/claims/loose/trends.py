"""Words of motion, with the stretch of the axis that their clause or the one before it gives."""

import re
from collections.abc import Iterator

from chartdesc.model.claims import Claim, Comparison, Scope, Trend
from chartdesc.readers.text.claims.loose.clauses import Clause
from chartdesc.readers.text.claims.phrases import Phrase, Sentence
from chartdesc.readers.text.claims.scopes import Stretch
from chartdesc.readers.text.claims.trends import is_backward, is_no_move, own_phrases
from chartdesc.readers.text.claims.vocabulary import content_words

_GOES_ON = re.compile(r"\b(?:then|after(?:wards?)?|thereafter|from there|beyond|follow(?:s|ing)|next|rest of|again)\b")
_AT_THE_END = re.compile(r"\b(?:last|final) (?:\w+ )?\w+s\b")
_OVERALL = re.compile(
    r"\b(?:overall|general\w*|trends?|(?:over|across|along|throughout) (?:the |time)|each|every|progressively"
    r"|left to right|with \w+|as \w+)"
)
_TURNS = re.compile(
    r"\b(?:then|before|until|first|initially|early|later?|again|back|(?:after|recover|rebound|peak)\w*)\b"
)
_SIGNED = re.compile(r"\b(positive|negative|inverse)\b[\w, ]{0,20}(?:relation|correlat|associat)")
_BECOMING = re.compile(r"\b(?:gets?|becomes?|grows?) (?:\w+ly |ever )?$")
_BEFORE_A_NOUN = re.compile(
    r"\b(?:an?|the|its|their|of|in|with|only|\w+est) (?:(?:\w+ly )?(?:sharp|steep|large|marked|small|slight|big) )?$"
)
_NOUNS = ("word", "measure", "derived", "verb", "generic")
_OPENS_A_STRETCH = ("from", "between", "after")
_MOST_UNKNOWN = 3
_WITH_AN_OBJECT = {"gain": True, "gains": True, "lose": False, "loses": False}
_RARE_VERBS = dict.fromkeys(("builds", "strengthens"), True) | dict.fromkeys(
    ("recedes", "wanes", "erodes", "fades", "weakens", "subsides", "halves"), False
)


def trends(clause: Clause) -> Iterator[Claim]:
    """A move along the x axis, or from one series to another as in "fell between the two surveys"."""
    phrases, setting = own_phrases(clause.part), clause.setting
    rises = _direction(clause, phrases)
    if rises is None or not _moves_the_values(clause):
        return
    named = clause.named([one for one in (*clause.opening, *phrases) if one.tag == "mention"])
    is_across = any(one.tag == "mention" and one.value.series and one.prep in ("from", "between") for one in phrases)
    ends = named.series if is_across else setting.series if "between the two" in clause.words else ()
    if len(ends) == 2:
        first, second = (Scope((name,), named.places) for name in ends)
        yield Comparison(clause.part.place, *((second, first) if rises else (first, second)), everywhere=False)
        return
    stretch = _stretch(clause, phrases)
    if stretch or len(setting.series) < 2 or not clause.named(clause.head).places:
        is_total = "total" in clause.head_words and not clause.series and setting.chart.panels[0].stacked
        is_partial = stretch is None and not _is_of_the_whole(clause, phrases)
        scope = Scope(clause.series, stretch=stretch)
        yield Trend(clause.part.place, scope, rises, False, is_partial=is_partial, of="total" if is_total else None)


def _direction(clause: Clause, phrases: Sentence) -> bool | None:
    """None unless all its words of motion agree."""
    triples = zip([None, *phrases], phrases, [*phrases[1:], None], strict=False)
    found = {_rises(clause, *triple) for triple in triples} - {None}
    found |= {signed[1] == "positive" for signed in _SIGNED.finditer(clause.words)}
    return found.pop() if len(found) == 1 else None


def _rises(clause: Clause, before: Phrase | None, word: Phrase, following: Phrase | None) -> bool | None:
    lead = clause.words.rpartition(word.text)[0]
    if word.tag == "than":
        return {"high": True, "low": False}.get(word.value) if _BECOMING.search(lead) else None
    if word.tag == "verb" and word.text in _WITH_AN_OBJECT:
        return _WITH_AN_OBJECT[word.text] if following and following.tag in ("hedge", "amount", "measure") else None
    if word.motion not in ("rise", "fall"):
        return _RARE_VERBS.get(word.text.split()[-1]) if word.tag == "word" and not clause.part.has("amount") else None
    if word.text.endswith(("ward", "ing")):
        # As in "diminishing returns" and "from 4 MB upward".
        is_before_a_noun = following and following.start == word.end + 1 and following.tag in _NOUNS
        is_no_verb = (is_before_a_noun and following and not following.prep) or (before and before.tag == "amount")
    else:
        is_no_verb = bool(_BEFORE_A_NOUN.search(lead))
    is_plotted = content_words(word.text) <= clause.setting.value_words
    return None if is_no_verb or is_plotted or is_no_move(clause.part, word) else word.motion == "rise"


def _moves_the_values(clause: Clause) -> bool:
    """Where changes are plotted, "a fall" may be a bar below zero."""
    part, setting = clause.part, clause.setting
    unknown = content_words(" ".join(one.text for one in clause.head if one.tag == "word")) - setting.value_words
    is_of_x = any((one.tag, one.value) == ("measure", "x") for one in clause.head)
    is_of_another = clause.is_of_a_change or is_of_x or len(unknown) > _MOST_UNKNOWN or "concave" in clause.words
    plots_changes = setting.shows_change or (setting.may_be_negative and setting.kind == "bar")
    return not (is_of_another or plots_changes or is_backward(part) or part.has("connective", "rank", "beats"))


def _is_of_the_whole(clause: Clause, phrases: Sentence) -> bool:
    motions = {phrase.motion for one in clause.fellows for phrase in one.phrases}
    has_turns = _TURNS.search(clause.words) or motions & {"rise", "fall", "peak", "low", "dip"}
    is_overall = _OVERALL.search(clause.words) or "steadily" in clause.words
    return bool(is_overall) and not has_turns and not clause.places_in(phrases)


def _stretch(clause: Clause, phrases: Sentence) -> Stretch | None:
    """ "From 5 to 9", "in the last two years", or "then", which goes on from the last place that was named."""
    around = [*clause.opening, *phrases]
    places = clause.places_in([one for one in around if one.prep in (*_OPENS_A_STRETCH, "to", "and")])
    is_opened = clause.places_in([one for one in around if one.prep in _OPENS_A_STRETCH])
    has_a_value = any(one.prep == "from" and one.role == "y" and not clause.places_in([one]) for one in phrases)
    if is_opened and len(places) <= 2 and not has_a_value:
        return places[0], places[1] if len(places) == 2 else None
    if clause.places_in(around):
        return None
    if _AT_THE_END.search(clause.words) and len(clause.setting.places) > 2:
        return clause.setting.places[-2], None
    goes_on = _GOES_ON.search(clause.words) and not _OVERALL.search(clause.words)
    return (clause.last, None) if clause.last and goes_on else None
