"""Cuts prose into clauses that each make at most one claim of a kind, and finds what each is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from chartdesc.model import Place
from chartdesc.model.claims import Scope
from chartdesc.readers.text.claims.passages import Passage
from chartdesc.readers.text.claims.phrases import Phrase, Sentence
from chartdesc.readers.text.claims.scopes import Stretch, filled, is_stretch, named_by, stretch_of
from chartdesc.readers.text.claims.senses import settled, without_remarks
from chartdesc.readers.text.claims.vocabulary import content_words
from chartdesc.readers.text.layout.items import Item

_PREDICATES = ("verb", "link", "rank", "turning", "than", "beats", "moment")
_BREAKS = ("turn", "colon", "hyphen")
_IN_A_SUBJECT = ("word", "mention", "things", "group", "count", "look", "measure", "derived")
_MOSTLY = re.compile(r"\b(?:generally|mostly|usually|typically|largely|tends?|nearly|almost)\b")
_ADDED = re.compile(r" and (?:at|in|on) ")
_RELATIVE = re.compile(r", (?:where|when) (?:the )?$")
# Each clause looks through its whole sentence, and a longer one is a list of values.
_LONGEST_SENTENCE = 120
_TELLING = ("amount", "count", "times", "derived", "mention", *_PREDICATES)


@dataclass(slots=True)
class Part:
    """A clause. `setting` is what stands before it in its sentence, `subject` what it goes on about, and `key` what its
    item is about."""

    passage: Passage
    phrases: Sentence
    sentence: Sentence
    setting: Scope = field(default_factory=Scope)
    subject: Scope = field(default_factory=Scope)
    key: Scope = field(default_factory=Scope)
    follows_derived: bool = False

    @property
    def place(self) -> Place:
        """The clause's words."""
        return self.passage.place(self.phrases[0].start, max(phrase.end for phrase in self.phrases))

    @property
    def words(self) -> str:
        """The clause in lower case, with the article or "its" before it."""
        return self.passage.source.bare[max(self.phrases[0].start - 6, 0) : self.phrases[-1].end].lower()

    @property
    def is_doubtful(self) -> bool:
        """Whether a denial, an exception or an unknown stretch narrows what the sentence says up to here."""
        start, end = self.phrases[0].start, self.phrases[-1].end
        earlier = [phrase for phrase in self.sentence if phrase.start < start]
        # In "No slice is a majority, and Tea is the least" the second clause stands by itself.
        is_own = (
            any(one.tag in _PREDICATES for one in earlier)
            and self.phrases[0].tag == "mention"
            and self.phrases[0].prep == "and"
        )
        words = self.phrases if is_own else [phrase for phrase in self.sentence if phrase.start < end]
        is_narrowed = self.sentence[0].value == "of" and self.sentence[0] is not self.phrases[0]
        return (
            is_narrowed
            or any(phrase.tag in ("doubt", "negation") for phrase in words)
            or any(
                phrase.tag == "doubt" and phrase.text[:3] in ("exc", "apa", "oth", "asi") for phrase in self.sentence
            )
        )

    @property
    def has_stretch(self) -> bool:
        """Whether it holds only over a part of the x axis. Beside a place of its own, other clauses do not matter."""
        is_placed = bool(named_by(self.passage, self.phrases).places)
        is_moment = self.has("moment")
        return any(
            is_stretch(phrase)
            and not (is_moment and phrase.text == "period")
            and not (
                phrase.text == "after"
                and any(other.tag == "every" and other.start < phrase.start for other in self.phrases)
            )
            for phrase in (self.phrases if is_placed else takewhile(lambda one: one.tag != "aside", self.sentence))
        )

    @property
    def stretch(self) -> Stretch | None:
        """That part, if the clause or the words that open its sentence give its ends."""
        opening = list(
            takewhile(lambda one: one.tag not in _PREDICATES and one.start < self.phrases[0].start, self.sentence)
        )
        return stretch_of(self.passage, [*opening, *self.phrases])

    @property
    def has_vague_stretch(self) -> bool:
        """Whether it holds only over a part of the x axis whose ends are not known."""
        return self.has_stretch and self.stretch is None

    @property
    def is_everywhere(self) -> bool:
        """As with "at every step", but not with "at each of the three delayed tests", which may be only some."""
        index = next((index for index, phrase in enumerate(self.phrases) if phrase.tag == "every"), None)
        labelled = frozenset().union(*self.passage.setting.label_words.values())
        rest = [
            phrase
            for phrase in self.phrases[index or 0 :]
            if phrase.tag == "word" and not content_words(phrase.text) & labelled
        ]
        is_narrowed = bool(rest) and (rest[-1] is not self.phrases[-1] or " " in rest[-1].text)
        is_hedged = _MOSTLY.search(self.passage.source.bare, self.phrases[0].start, self.phrases[-1].end)
        return index is not None and not is_narrowed and not is_hedged

    @property
    def is_plain(self) -> bool:
        """Whether it has a subject, and no unknown word but perhaps its verb."""
        known = self.passage.setting.value_words
        unknown = [
            at
            for at, phrase in enumerate(self.phrases)
            if phrase.tag in ("word", "part", "where") and not content_words(phrase.text) <= known
        ]
        is_verb = (
            len(unknown) == 1
            and unknown[0] > 0
            and self.phrases[unknown[0] - 1].tag == "mention"
            and " " not in self.phrases[unknown[0]].text
        )
        has_subject = self.phrases[0].tag != "amount" or (self.has("mention") and self.subject == Scope())
        return has_subject and (not unknown or is_verb)

    def has(self, *tags: str) -> bool:
        """Whether the clause has a word with one of these tags."""
        return any(phrase.tag in tags for phrase in self.phrases)

    def scope_of(self, phrases: Sequence[Phrase]) -> Scope:
        """What the phrases name, and in what they leave open, what the sentence has said."""
        scope = replace(named_by(self.passage, phrases), axes=self._axes())
        for outer in (self.setting, self.subject, self.key):
            scope = filled(scope, outer)
        return scope

    def stretched(self, scope: Scope) -> Scope:
        """The scope with the clause's stretch, whose ends are then no places."""
        return replace(scope, places=(), stretch=self.stretch) if self.has_stretch else scope

    def _axes(self) -> tuple[int, ...]:
        labels = self.passage.setting.label_words
        if len(labels) < 2:
            return ()
        measured = [one.text for one in self.phrases if one.tag in ("measure", "amount") and one.role != "x"]
        words = content_words(" ".join(measured))
        shared = frozenset.intersection(*labels.values())
        counts = {index: len(words & (label - shared)) for index, label in labels.items()}
        return tuple(index for index, count in counts.items() if count == max(counts.values()) > 0)


def parts_in(passage: Passage, item: Item, topic: Scope) -> Iterator[Part]:
    """Every clause of an item."""
    for number, written in enumerate(passage.sentences(item)):
        sentence = without_remarks(written)
        if len(sentence) > _LONGEST_SENTENCE or not any(phrase.tag in _TELLING for phrase in sentence):
            continue
        if number == 0 and item.key:
            sentence = _after_key(item, sentence)
        yield from _parts(passage, settled(passage, sentence), topic)


def _after_key(item: Item, sentence: Sentence) -> Sentence:
    """A key is left out, but where it makes the claim: in "Smallest slice: Tea", or as a list's opening."""
    key = [phrase for phrase in sentence if phrase.start < item.key[-1].end]
    rest = sentence[len(key) :]
    rest = rest[1:] if rest and rest[0].tag in _BREAKS else rest
    answer = next(_cut(rest), [])
    is_answered = (
        bool(key and answer)
        and key[0].tag == "rank"
        and answer[0].tag == "mention"
        and all(phrase.tag in ("mention", "amount") for phrase in takewhile(lambda one: one.tag != "open", answer))
    )
    if not item.body and not item.is_bold and item.form != "heading" and len(key) > 4:
        return key
    return key + rest if is_answered else rest


def _parts(passage: Passage, sentence: Sentence, key: Scope) -> Iterator[Part]:
    setting, subject, last = Scope(), Scope(), None
    for phrases in _with_afterthoughts(_cut(sentence)):
        if _is_only_a_place(phrases):
            # In "peaks at step 40 and at step 120" the second place sets no scene for what follows.
            is_added = (
                last
                and last.has("turning", "rank")
                and _ADDED.search(passage.source.bare, last.phrases[-1].end, phrases[0].end)
            )
            setting = setting if is_added else filled(named_by(passage, phrases), setting)
            continue
        opening = next((index for index, phrase in enumerate(phrases) if phrase.tag in _PREDICATES), len(phrases))
        is_new = any(phrase.tag in _IN_A_SUBJECT for phrase in phrases[:opening]) or [
            phrase.tag for phrase in phrases[:2]
        ] == ["rank", "link"]
        is_new = (is_new and phrases[0].tag != "compare") or (
            phrases[0].tag == "rank" and any(phrase.tag == "link" for phrase in phrases[1:4])
        )
        before = passage.source.bare[max(phrases[0].start - 12, 0) : phrases[0].start]
        goes_on = _RELATIVE.search(before) or (not is_new and phrases[0].text.endswith("ing"))
        around = setting
        if last and goes_on and not last.has_stretch:
            around = filled(Scope(places=named_by(passage, last.phrases).places), setting)
        if last and not is_new and phrases[0].tag == "beats":
            # "A ends highest, just above B" compares them at the end.
            around = filled(replace(named_by(passage, last.phrases), series=(), panels=()), around)
        if is_new:
            subject = named_by(passage, [phrase for phrase in phrases[:opening] if phrase.tag == "mention"])
        follows_derived = bool(last and not is_new and (last.has("derived") or last.follows_derived))
        last = Part(passage, phrases, sentence, around, subject, key, follows_derived)
        yield last


def _is_only_a_place(phrases: Sentence) -> bool:
    is_led = phrases[0].prep in ("at", "in", "for", "with", "by") or phrases[0].tag == "prep"
    return is_led and not any(
        phrase.tag in _PREDICATES[:-1] or phrase.motion or phrase.role not in ("", "x") for phrase in phrases
    )


def _with_afterthoughts(clauses: Iterator[Sentence]) -> list[Sentence]:
    """A place after a value, as in "the best is 0.9, at layer 28", belongs to that value's clause."""
    result: list[Sentence] = []
    for clause in clauses:
        last = result[-1] if result else []
        is_unplaced = not any(phrase.role == "x" or phrase.tag == "mention" for phrase in last)
        is_waiting = is_unplaced and any(phrase.tag in _PREDICATES for phrase in last)
        if is_waiting and _is_only_a_place(clause) and not any(map(is_stretch, clause)):
            last += clause
        else:
            result.append(clause)
    return result


def _cut(sentence: Sentence) -> Iterator[Sentence]:
    """At each turn, and at each comma or "and" that does not join two names or two numbers."""
    piece: Sentence = []
    depth = 0
    for phrase, following in zip(sentence, [*sentence[1:], *sentence[-1:]], strict=True):
        depth += (phrase.tag == "open") - (phrase.tag == "close")
        join = phrase.value if phrase.tag == "join" else phrase.prep
        is_listed = bool(piece) and phrase.tag == piece[-1].tag != "join" and _is_alike(phrase, piece[-1], piece)
        is_cut = phrase.tag in _BREAKS or (join in ("comma", "and") and not is_listed)
        if (
            is_cut
            and piece
            and depth <= 0
            and not _only_adds(following if join == "comma" == phrase.value else phrase, piece)
        ):
            yield piece
            piece = []
        if phrase.tag not in (*_BREAKS, "join"):
            piece.append(phrase)
    if piece:
        yield piece


def _is_alike(phrase: Phrase, last: Phrase, piece: Sentence) -> bool:
    if phrase.tag == "amount" and last.tag == "amount":
        return phrase.role == last.role
    if phrase.tag == "mention" and last.tag == "mention":
        is_same_kind = bool(phrase.value.series) == bool(last.value.series)
        is_open = not any(other.tag in _PREDICATES for other in piece)
        return (
            is_same_kind
            and (phrase.prep == "and" or is_open)
            and not (len(piece) == 1 and last.prep and phrase.prep == "comma")
        )
    return False


def _only_adds(phrase: Phrase, piece: Sentence) -> bool:
    """As ", about 0.97" does after "the highest accuracy"."""
    has_value = any(other.role == "y" for other in piece)
    return (
        phrase.tag == "amount"
        and phrase.role != "x"
        and phrase.prep in ("comma", "at", "with")
        and not has_value
        and any(other.tag == "rank" for other in piece)
    )
