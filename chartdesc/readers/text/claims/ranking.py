"""What a word of rank or comparison means: which end of the axis, and whether it is about the values at all."""

import re
from itertools import takewhile

from chartdesc.model.claims import Scope, Sense
from chartdesc.readers.text.claims.parts import Part
from chartdesc.readers.text.claims.phrases import Phrase
from chartdesc.readers.text.claims.senses import is_a_rival
from chartdesc.readers.text.claims.vocabulary import content_words

_ABOUT_VALUES = {
    "count",
    "measure",
    "things",
    "generic",
    "look",
    "amount",
    "mention",
    "numbered",
    "figure",
    "moment",
    "turning",
}
_ENDS_A_NOUN = {"prep", "open", "link", "verb", "every", "connective", "locator", "aside"}
_COUNTING = {
    "active",
    "cited",
    "mentioned",
    "used",
    "chosen",
    "selected",
    "reported",
    "visited",
    "represented",
    "preferred",
}
_GOOD = ("good", "fast", "strong")
_BAD = ("bad", "slow", "weak")
_CHANGES = ("rise", "fall", "gain", "lose", "vary")
_VAGUE = ("the most", "the least", "more", "less")
_OF_SIZE = ("largest", "smallest", "highest", "lowest", "longest", "shortest", "higher", "lower", "larger", "smaller")
_GAIN = re.compile(r"\b(?:increase|gain|growth|rise|positive)\b")
_LOSS = re.compile(r"\b(?:decrease|drop|decline|fall|negative)\b")


def sense_of(part: Part, word: Phrase, scope: Scope) -> Sense:
    """Which end of the axis the word means."""
    setting, meaning = part.passage.setting, str(word.value)
    axes = setting.axes_of(scope)
    is_high: bool | None = {"high": True, "low": False}.get(meaning)
    if meaning in _GOOD + _BAD and (meaning not in ("fast", "slow") or setting.measures_speed(axes)):
        is_upward = setting.kind == "radar" or (meaning in ("strong", "weak") and not setting.may_be_negative)
        is_high_good = setting.is_high_good(axes, unless_told=is_upward or None)
        # A "strong" price may be a high one, though a low one is good.
        is_high_good = (
            None
            if meaning in ("strong", "weak") and is_high_good is False and "accurate" not in word.text
            else is_high_good
        )
        is_high = None if is_high_good is None else is_high_good == (meaning in _GOOD)
    if is_high is not None and setting.shows_change and _LOSS.search(part.words):
        is_high = (
            not is_high if setting.may_be_negative or not _LOSS.search(" ".join(setting.frame.y_words)) else is_high
        )
    return "either" if is_high is None else "high" if is_high else "low"


def is_about_values(part: Part, index: int) -> bool:
    """As "the highest accuracy" is, and "the largest drop" and "more stable" are not."""
    word, setting = part.phrases[index], part.passage.setting
    if setting.shows_change and (_LOSS.search(part.words) or _GAIN.search(part.words)):
        return word.value in ("high", "low")
    named_at = next(
        (
            at
            for at in range(index + 1, len(part.phrases))
            if part.phrases[at].tag == "mention" and part.phrases[at].prep
        ),
        None,
    )
    is_derived = any(
        one.tag == "derived" and one.text != "per" and not content_words(one.text) <= setting.value_words
        for one in part.phrases[:named_at]
    )
    if is_derived or part.follows_derived or any(phrase.value in _CHANGES for phrase in part.phrases):
        return False
    written, following = word.text, part.phrases[index + 1 : index + 4]
    if word.tag == "beats" and is_a_rival(following):
        return True
    if (
        written in _VAGUE
        and following
        and part.passage.source.bare[word.end : following[0].start].strip()
        and following[0].tag in _ABOUT_VALUES - {"mention", "amount"}
    ):
        return False
    if written in _VAGUE and following and following[0].text in _COUNTING:
        return True
    noun = list(takewhile(lambda phrase: phrase.tag not in _ENDS_A_NOUN and not phrase.prep, following))
    unknown = [
        phrase
        for phrase in noun
        if phrase.tag not in _ABOUT_VALUES and not _stems(content_words(phrase.text)) & _stems(setting.value_words)
    ]
    has_adjective = (
        word.tag == "rank"
        and len(noun) > 1
        and (noun[0] in unknown or noun[0].tag == "part")
        and noun[1].tag != "amount"
    )
    if (
        has_adjective
        or _is_narrowed(part, index + len(noun) + 1)
        or (written in _VAGUE and (unknown or setting.shows_change))
    ):
        return False
    if any(phrase.tag == "measure" and phrase.value in ("y", "either", "median") for phrase in noun):
        return True
    if any(phrase.tag == "measure" and phrase.value == "x" for phrase in noun) and setting.kind != "scatter":
        return (
            (setting.needs_category or setting.kind == "histogram") and word.tag == "rank" and written not in _OF_SIZE
        )
    if not noun:
        is_measured = index > 0 and (part.phrases[index - 1].tag, part.phrases[index - 1].value) == ("measure", "y")
        return not written.startswith("the ") or " " in written[4:] or is_measured
    is_one_word = len(unknown) == 1 and " " not in unknown[0].text
    return not unknown or (is_one_word and (written not in _OF_SIZE or len(setting.value_axes) <= 1))


def _is_narrowed(part: Part, index: int) -> bool:
    """As "the largest source" is by "of dialogue"."""
    rest = part.phrases[index : index + 2]
    is_unknown = (
        len(rest) == 2 and rest[1].tag == "word" and not content_words(rest[1].text) & part.passage.setting.value_words
    )
    is_all_of_it = is_unknown and (
        rest[1].text.startswith(("any", "getting")) or part.phrases[index - 1].text in ("way", "kind", "type")
    )
    return is_unknown and rest[0].value == "of" and not is_all_of_it


def _stems(words: frozenset[str]) -> set[str]:
    """Equal for "methylated" and "methylation"."""
    return {word[:6] for word in words}
