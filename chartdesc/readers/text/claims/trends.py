"""Claims of direction that give no value: "A falls steadily", "Trend: upward", "both dip around step 110"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from chartdesc.model.claims import Claim, Dip, Scope, Trend
from chartdesc.readers.text.claims.parts import Part
from chartdesc.readers.text.claims.phrases import Phrase, Sentence
from chartdesc.readers.text.claims.scopes import filled, is_stretch, named_by
from chartdesc.readers.text.claims.vocabulary import content_words

_ALONG = re.compile(
    r"(?i)\bas (?!(?:well|expected|seen|shown|the other)\b)[^,.;:(]*"
    r"|\bwith (?:(?:increas|decreas|grow)\w+|each|every) [^,.;:(]*"
)
_BACKWARD = re.compile(
    r"(?i)\b(?:decreas|fall|drop|shrink|declin|fewer|smaller|lower|less\b|reduc|remov|right to left|bottom"
    r"|when\b|under\b)"
)
_SIGNED = re.compile(r"(?i)\b(positive|negative|inverse)(?:ly)?,? (?:\w+ )?(?:slope|correlat|trend|relat|associat)\w*")
_STRICT = re.compile(
    r"(?i)\b(?:monoton|strictly|(?:at|with|in) (?:each|every)\b"
    r"|(?:each|every) (?:year|month|step|season)|(\w+) after \1)"
)
_UNEVEN = re.compile(
    r"(?i)\b(?:general|overall|mostly|broadly|rough|net\b|tend|nois|despite|except|then\b|before\b|after|but\b|recover"
    r"|opens|rebound|back\b|again|wobbl|waver|jagged|irregular|variab|first|initial"
    r"|eventual|later|followed|jitter|u-shape)"
)
_IN_ORDER = re.compile(r"(?i)\b(?:with|as|each|every|over|from|left to right|trend|slope)\b")
_NO_MOVE = re.compile(
    r"(?i)widen|narrow|diminishing|eas(?:e|ing)|declined to [a-z]+ [a-z]|ris\w+ from (?:an? |the )(?:\w+ )?baseline"
    r"|fall\w* (?:\w+ ){0,2}?(?:short|within|into|inside|outside|in the|on|along|under|below|near)\b"
)
_QUALITY = {"improves": True, "improve": True, "worsens": False, "degrades": False, "deteriorates": False}
_PRONOUN = re.compile(r"\b[Ii]t (?:then |also )?\Z")
_THEREAFTER = re.compile(r"(?i)\b(?:then|after that|from there|thereafter|afterwards?)\b")
_MOST_IN_AN_ITEM = 12
_BECOMING = ("get", "gets", "become", "becomes", "grow", "grows")
_LENGTHS = {"lengthens": True, "builds": True, "shortens": False}
_TURNING = ("peak", "low", "dip", "vary")
_IN_A_SUBJECT = {
    "every", "mention", "look", "things", "generic", "group", "count", "manner", "figure", "kind", "open", "close",
}  # fmt: skip
_ENDS_A_SUBJECT = ("verb", "link", "denote", "rank", "turning", "moment", "beats", "than")
_SLIGHT = re.compile(r"(?i)\b(?:slight|small|minor|brief|little|occasional|faint|sudden|abrupt|temporar|spike|early)")


@dataclass(frozen=True, slots=True)
class _Said:
    """One word of motion, in its clause."""

    part: Part
    rises: bool
    scope: Scope
    is_of_each: bool


def trends(parts: list[Part], is_of_a_part: bool) -> Iterator[Claim]:
    """Of one item's clauses together, since "rises" claims less where the next clause has a fall."""
    if not any(_may_tell_a_direction(phrase) for part in parts for phrase in part.phrases):
        return
    by_subject: dict[Scope, list[Part]] = defaultdict(list)
    said: list[_Said] = []
    is_ours, is_of_each, last, carried = True, False, None, Scope()
    for part in parts:
        phrases = own_phrases(part)
        subject = _subject(phrases)
        is_pronoun = _PRONOUN.search(
            part.passage.source.bare, max(part.phrases[0].start - 20, 0), part.phrases[0].start
        )
        if subject or (not (last and part.sentence is last.sentence) and not is_pronoun):
            is_of_each = any(phrase.tag == "group" and phrase.value in ("both", "all") for phrase in subject)
            is_ours = _is_about_the_values(part, subject)
            is_ours = is_ours and (is_of_each or not subject or _names_a_subject(part, subject))
            # In "A and B, at the top, both grow" the two are named before the clause.
            named = [one for one in part.sentence if one.start < part.phrases[0].start] if is_of_each else []
            carried = Scope(part.scope_of(phrases).series or named_by(part.passage, named).series)
        if (is_ours or is_of_each) and not part.is_doubtful:
            yield from _dips(part, phrases, is_of_each)
        if is_ours and not (
            part.passage.section == "overview" and part.has("kind", "kinds") and not part.has("generic")
        ):
            scope = filled(_scope(part, phrases, last), carried)
            by_subject[Scope(scope.series)].append(part)
            directions = () if part.is_doubtful or is_backward(part) else _directions(part, phrases)
            said += (_Said(part, rises, scope, is_of_each) for rises in directions)
        last = part
    for one in said[:_MOST_IN_AN_ITEM]:
        yield from _trend(one, by_subject[Scope(one.scope.series)], is_of_a_part)


def _may_tell_a_direction(phrase: Phrase) -> bool:
    is_worded = phrase.text in _QUALITY or phrase.text in _LENGTHS or phrase.text in _BECOMING
    return (
        is_worded
        or phrase.motion in ("rise", "fall", "dip")
        or phrase.text.startswith(("positiv", "negativ", "invers"))
    )


def _trend(said: _Said, fellows: list[Part], is_of_a_part: bool) -> Iterator[Trend]:
    """`fellows` are the item's clauses about the same series."""
    part, scope, bare = said.part, said.scope, said.part.passage.source.bare
    clause = bare[max(part.phrases[0].start - 14, 0) : part.phrases[-1].end + 14]
    motions = {phrase.motion for one in fellows for phrase in own_phrases(one)}
    has_turns = {"rise", "fall"} <= motions or not motions.isdisjoint(_TURNING)
    is_whole = scope.stretch is None
    is_placed = is_whole and (is_of_a_part or part.has_stretch or part.has("moment"))
    is_partial = is_placed or (is_whole and (has_turns or "level" in motions))
    if is_whole and (_has_a_place(part) or ((is_partial or part.has("amount")) and _SLIGHT.search(clause))):
        return
    words = " ".join(bare[max(one.phrases[0].start - 14, 0) : one.phrases[-1].end] for one in fellows)
    is_even = not (has_turns or is_placed or _UNEVEN.search(words) or part.has("amount"))
    yield Trend(
        part.place,
        scope,
        said.rises,
        monotonic=bool(_STRICT.search(clause)) and is_even,
        is_steady=is_even and is_whole,
        is_partial=is_partial,
        of_each=said.is_of_each,
        is_sure=not is_partial and is_whole and _is_outright(part, clause),
    )


def own_phrases(part: Part) -> Sentence:
    """Without "as the load grows", which is about the x axis."""
    bare, sentence = part.passage.source.bare, part.sentence
    spans = [found.span() for found in _ALONG.finditer(bare, max(sentence[0].start - 8, 0), sentence[-1].end)]
    return [phrase for phrase in part.phrases if not any(start <= phrase.start < end for start, end in spans)]


def is_backward(part: Part) -> bool:
    """As in "rises as the dose falls"."""
    bare, sentence = part.passage.source.bare, part.sentence
    start, end = max(sentence[0].start - 8, 0), sentence[-1].end
    along = [found[0] for found in _ALONG.finditer(bare, start, end)]
    along += re.findall(r"\b(?:with|for|at|from|toward\w*) (?:\w+ ){0,2}", bare[part.phrases[0].start : end] + " ")
    return any(map(_BACKWARD.search, along))


def _subject(phrases: Sentence) -> Sentence:
    stop = next((at for at, one in enumerate(phrases) if one.tag in _ENDS_A_SUBJECT or one.motion), len(phrases))
    return [
        one
        for one in phrases[:stop]
        if one.tag not in ("manner", "amount", "prep", "hedge", "phase", "generic")
        and not is_stretch(one)
        and not one.text.startswith("slope")
    ]


def _is_about_the_values(part: Part, subject: Sentence) -> bool:
    """Beside a series' name, or where there is one series, an unknown noun is the author's word for the values."""
    unknown = [phrase for phrase in subject if not _may_be_the_values(part, phrase)]
    is_loose = (
        all(phrase.tag in ("word", "numbered") and phrase.text.count(" ") < 2 for phrase in unknown)
        and len(unknown) < 2
    )
    words = content_words(" ".join(phrase.text for phrase in unknown))
    setting = part.passage.setting
    is_named = any(phrase.tag == "mention" and phrase.value.series for phrase in subject) or bool(
        words & setting.value_words
    )
    is_alone = len(setting.series) < 2 and len(setting.chart.panels) == 1 and setting.kind in ("line", "area", "bar")
    return not unknown or (is_loose and (is_named or is_alone) and words.isdisjoint(setting.frame.x_words))


def _may_be_the_values(part: Part, phrase: Phrase) -> bool:
    if phrase.tag == "mention":
        return bool(phrase.value != Scope())
    if phrase.tag == "group":
        return bool(phrase.value != "others")
    is_titled = phrase.tag == "word" and content_words(phrase.text) <= part.passage.setting.value_words
    return (
        is_titled
        or phrase.tag in _IN_A_SUBJECT
        or (phrase.tag == "measure" and phrase.value in ("y", "either", "median", "mean"))
    )


def _names_a_subject(part: Part, subject: Sentence) -> bool:
    """A look by itself could be any series'."""
    return (
        bool(part.key.series)
        or any(phrase.tag == "mention" for phrase in subject)
        or not any(phrase.tag == "look" and phrase.value.color for phrase in subject)
    )


def _directions(part: Part, phrases: Sentence) -> Iterator[bool]:
    """Of the words of motion that have no value of their own, and no object that could be something else."""
    is_compared = any(
        one.tag in ("connective", "rank", "compare") or (one.tag == "beats" and at) for at, one in enumerate(phrases)
    )
    is_across_series = any(
        one.tag == "mention" and one.value.series and one.prep in ("from", "to", "between") for one in phrases
    )
    is_easing = any(first.motion == "rise" and second.motion == "fall" for first, second in pairwise(phrases))
    if not phrases or is_compared or is_across_series or is_easing or "concave" in part.words:
        return
    if signed := _SIGNED.search(part.passage.source.bare, phrases[0].start, phrases[-1].end):
        yield signed[1].lower() == "positive"
    if any(one.prep == "by" and one.role != "x" for one in phrases):
        return
    for index in range(len(phrases)):
        rises = _direction(part, phrases, index)
        rest = takewhile(lambda one: one.tag != "open", phrases[index + 1 :])
        has_value = any(one.tag == "amount" and one.role != "x" and one.prep != "from" for one in rest)
        if rises is not None and not (has_value and part.passage.steps) and _has_our_object(part, phrases, index):
            yield rises


def _direction(part: Part, phrases: Sentence, index: int) -> bool | None:
    """Of a word such as "falls", "improves", or the "shorter" of "gets shorter"."""
    phrase, setting = phrases[index], part.passage.setting
    if phrase.text in _QUALITY:
        is_high_good = setting.is_high_good(setting.axes_of(part.scope_of(phrases)), unless_told=True)
        return None if is_high_good is None or part.has("amount") else _QUALITY[phrase.text] == is_high_good
    if phrase.tag == "than" and index and phrases[index - 1].text in _BECOMING and phrase.text not in ("more", "less"):
        return {"high": True, "low": False}.get(phrase.value)
    if phrase.motion not in ("rise", "fall") or is_no_move(part, phrase):
        return _LENGTHS.get(phrase.text)
    if index and phrases[index - 1].tag == "prep" and phrases[index - 1].value not in ("with", "to"):
        # As in "after a crash".
        return None
    is_lying = phrase.text.startswith("fall") and any(one.prep == "between" for one in phrases[index + 1 : index + 2])
    return None if is_lying and setting.kind not in ("line", "area", "bar") else phrase.motion == "rise"


def is_no_move(part: Part, motion: Phrase) -> bool:
    """As "widens" and "falls within" are not."""
    return _NO_MOVE.match(part.passage.source.bare, motion.start) is not None


def _has_our_object(part: Part, phrases: Sentence, index: int) -> bool:
    """As "a rise in accuracy" has, and "a rise in variance" and "upward spikes" have not."""
    following = phrases[index + 1 : index + 3]
    if following and following[0].tag == "prep" and following[0].value in ("in", "of"):
        noun = following[1:]
    else:
        is_an_adjective = phrases[index].text.endswith(("ward", "ing"))
        noun = [one for one in following[:1] if one.tag in ("word", "derived") and is_an_adjective]
    return all(_may_be_the_values(part, one) or one.text in ("slope", "slopes") for one in noun)


def _scope(part: Part, phrases: Sentence, last: Part | None) -> Scope:
    scope = part.scope_of(phrases)
    stretch = part.stretch if any(map(is_stretch, part.sentence)) else None
    opening = part.passage.source.bare[
        max(part.sentence[0].start - 12, last.phrases[-1].end if last else 0) : part.phrases[0].end
    ]
    since = named_by(part.passage, last.phrases).places if last and _THEREAFTER.search(opening) else ()
    if since and not (stretch and stretch[0]) and (stretch or not part.has_stretch):
        # "It then falls" goes on from the last place that was named.
        stretch = since[-1], stretch[1] if stretch else None
    places = part.key.places if not part.key.series else ()
    places = places or (() if scope.series or stretch else part.subject.places)
    return replace(scope, places=places, moment=None, stretch=stretch)


def _has_a_place(part: Part) -> bool:
    return (
        any(
            one.tag == "amount" and (one.prep == "at" or (one.prep == "between" and one.role != "x"))
            for one in part.phrases
        )
        or (bool(named_by(part.passage, part.phrases).places) and not part.subject.places)
        or bool(part.setting.places)
    )


def _is_outright(part: Part, clause: str) -> bool:
    """Whether every word is known. Along categories only the order of the axis gives a direction."""
    is_known = all(_may_be_the_values(part, one) for one in own_phrases(part) if one.tag == "word")
    is_ordered = not part.passage.setting.needs_category or bool(_IN_ORDER.search(clause))
    return (
        is_known
        and is_ordered
        and len(part.phrases) > 1
        and not part.key.places
        and part.phrases[0] is part.sentence[0]
        and not part.has("moment")
        and not any(one.motion in ("start", "end") for one in part.phrases)
    )


def _dips(part: Part, phrases: Sentence, is_of_each: bool) -> Iterator[Dip]:
    index = next((at for at, one in enumerate(phrases) if one.motion == "dip" or one.text in ("drop", "drops")), None)
    if index is None or part.has_stretch or any(one.role == "y" or one.prep == "by" for one in phrases):
        return
    scope = replace(part.scope_of(phrases), places=named_by(part.passage, phrases[index:]).places)
    if scope.places and (is_of_each or scope.series or not part.passage.setting.series):
        yield Dip(part.place, scope)
