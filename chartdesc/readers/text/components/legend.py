"""The items and sentences that make up a legend."""

from collections import Counter

from chartdesc.model import Style
from chartdesc.readers.text.components.entries import Entry, entries_in, entry_in
from chartdesc.readers.text.components.figure import Figure
from chartdesc.readers.text.components.guides import guide_in
from chartdesc.readers.text.components.legend_position import read_position
from chartdesc.readers.text.components.naming import (
    is_beside_a_name,
    is_lower,
    is_name,
    listed_names,
    trimmed,
    without_remarks,
)
from chartdesc.readers.text.components.panels import read_scope
from chartdesc.readers.text.components.pointing import side_of
from chartdesc.readers.text.layout.items import Item
from chartdesc.readers.text.phrases.looks import has_look, is_look, is_mostly_a_look, merged, opens_with_look, style_of
from chartdesc.readers.text.phrases.words import Words, asides, meanings, outside_brackets, split

_NO_ENTRY_TOPICS = ("generic", "detail", "panel", "title", "part")
# The last word of a key that remarks on the legend.
_REMARKS = {
    "note", "consistency", "representation", "elements", "distribution", "sections", "shading", "gridlines", "points",
}  # fmt: skip
_DEGREES = {"high", "higher", "low", "lower", "more", "less", "positive", "negative", "larger", "smaller"}
_LOOK_FIELDS = ("color", "colour", "marker", "style")


def read_legend(figure: Figure, item: Item) -> None:
    """Reads "Legend: top right", and the entries in it or under it."""
    figure.parts[item] = "legend"
    body, parts = item.body, meanings(item.key, "part")
    if "legend" in parts:
        figure.note_source(figure.legend, item.words)
        if "title" in parts or "decor" in parts:
            return
        stop = next((at for at, word in enumerate(body) if word.tag in ("stop", "colon", "quoted", "color")), len(body))
        if not meanings(body[:3], "negation") and not (body and body[0].key in ("same", "as", "see")):
            read_position(figure, [*item.key, *body[:stop]])
    if item.section != "components" and _is_settled(figure, item):
        return
    for sentence in split(body, (".",)):
        read_entry_sentence(figure, item, sentence, is_legend=not meanings(body[:3], "negation"))
    if len(_fields(item)[0]) == 1 and (entry := _record(item)):
        _add(figure, item, [entry])
    _read_children(figure, item)


def read_legend_title(figure: Figure, words: Words) -> None:
    """Only a quotation is sure to be the title itself."""
    if figure.legend.title is None and meanings(words[:1], "quoted"):
        figure.legend.title = figure.name(words[:1])


def _is_settled(figure: Figure, item: Item) -> bool:
    """Whether the legend is known already, so that more words on it only repeat or explain it."""
    return bool(figure.scopes[item][0].looks if item in figure.scopes else figure.entries)


def _read_children(figure: Figure, parent: Item) -> None:
    """Entries wait for their siblings, since a name that two of them share has to keep its brackets."""
    waiting: list[tuple[Item, Entry]] = []
    for item in parent.children:
        if item.topic == "table":
            read_legend_table(figure, item)
        elif item not in figure.parts and _belongs_to_legend(item):
            read_scope(figure, item)
            figure.parts.setdefault(item, "legend")
            waiting += [(item, entry) for entry in _entries_of(figure, item)]
            if item.children:
                _add_apart(figure, waiting)
                _read_children(figure, item)
    _add_apart(figure, waiting)


def _belongs_to_legend(item: Item) -> bool:
    if item.topic in ("axis", "legend") or (item.section != "components" and _states_values(item)):
        return False
    is_unnamed = item.topic in ("", "look", "measure", "part") and item.words[:1] and item.words[0].tag != "quoted"
    return not (is_unnamed and any(one.at >= item.body_start for one in item.amounts) and guide_in(item, item.words))


def _states_values(item: Item) -> bool:
    """Whether it is a series with its course, and so no entry."""
    near = (item, *item.children[:6])
    is_valued = any(one.is_hedged or one.ties for own in near for one in own.amounts if one.at >= own.body_start)
    return is_valued or any(child.children for child in item.children[:6])


def _entries_of(figure: Figure, item: Item) -> list[Entry]:
    """The entries of one item under a legend. Its position or title is read on the way."""
    is_quoted = bool(item.words) and item.words[0].tag == "quoted"
    if is_quoted and _is_the_title(item):
        read_legend_title(figure, item.words)
    elif "position" in meanings(item.key, "generic") and not is_quoted:
        read_position(figure, item.body)
    elif _is_a_remark(item):
        return []
    elif item.topic in _NO_ENTRY_TOPICS and not is_quoted and not _is_named_by_look(item):
        for sentence in split(item.body, (".",)) if item.topic != "title" and not _is_settled(figure, item) else ():
            read_entry_sentence(figure, item, sentence, is_legend=True)
    elif entry := _record(item):
        figure.parts |= {child: "legend" for child in item.children if _is_a_field(child)}
        return [entry]
    elif not _heads_entries(item):
        return _own_entries(figure, item)
    return []


def _own_entries(figure: Figure, item: Item) -> list[Entry]:
    source, body = figure.source, item.body
    # In "Blue: Oak; red: Ash" the key is only the first entry's look.
    entries = (is_look(item.key) and entries_in(source, item.words)) or entries_in(source, body or item.words)
    if entries and not (body and item.topic == "name" and _is_like_its_sibling(item)):
        return entries
    if _has_all_in_its_key(item) and (entry := entry_in(source, item.key)):
        style = merged(entry.style, style_of(split(body, (".",))[0])) if opens_with_look(body) else entry.style
        return [Entry(entry.name, style, item.words)]
    entry = entry_in(source, item.words, needs_look=not (meanings(item.words[:1], "quoted") or _needs_no_look(item)))
    return [entry] if entry else []


def _has_all_in_its_key(item: Item) -> bool:
    """As "Oak (blue): ..." and "Blue (Oak): ..." have, but not "Blue (60%): Oak" or "Series 1 (blue): Oak"."""
    key, body = item.key, item.body
    if not body or len(key) < 2 or key[-1].tag != "close" or key[1].tag == "number" or body[0].tag == "quoted":
        return False
    has_a_name = bool(meanings(body[:3], "quoted")) or (len(body) < 5 and body[-1].tag != "stop")
    return not (has_a_name and is_mostly_a_look(key))


def _is_like_its_sibling(item: Item) -> bool:
    """Whether two keys list the same brackets, as "Before: light red (A), light blue (B)" and "After: ..." do."""
    inside = [[word.key for word in one.body if word.depth] for one in item.neighbours(1)]
    return inside.count([word.key for word in item.body if word.depth]) > 1


def _is_the_title(item: Item) -> bool:
    others = item.neighbours(2)[1:]
    is_alone = item.turn == 0 and len(item.words) == 1 and len(others) > 1
    return is_alone and all(opens_with_look(one.words) for one in others)


def _is_a_remark(item: Item) -> bool:
    """As "Critical Note: ..." is, and a sentence under such a key."""
    if item.key:
        return item.key[-1].key in _REMARKS and not is_look(outside_brackets(item.body))
    return item.parent is not None and any(word.key in _REMARKS for word in item.parent.key[-1:])


def _needs_no_look(item: Item) -> bool:
    """Whether it is one name among others like it, or has a look in words that the lexicon lacks."""
    near = item.neighbours(1)
    if any(has_look(one.words) for one in near):
        is_drawn = any(word.tag == "shade" or word.key in ("color", "colour") for word in item.words)
        is_keyed_alike = all(one.body and one.is_bold == item.is_bold for one in near)
        return is_keyed_alike and len(item.body) < 9 and (is_drawn or [one.tag for one in item.body] == ["quoted"])
    is_listed = len(near) > 1 and all(one.is_opener and not one.children for one in near)
    return is_listed and not meanings(item.words, "where")


def _is_named_by_look(item: Item) -> bool:
    """Whether an ordinary word such as "All" is a name here, since a look follows it."""
    look = split(item.body, (".",))[0] if item.body and item.body[0].tag != "stop" else []
    is_field = item.key[-1].key in _LOOK_FIELDS or item.key[0].key in _LOOK_FIELDS
    is_one_look = is_mostly_a_look(look) and bool(meanings(look, "color"))
    return has_look(item.key) or (is_one_look and not is_field and item.topic != "panel")


def _heads_entries(item: Item) -> bool:
    return item.is_opener and sum(has_look(child.words) for child in item.children[:9]) > 1


def _is_a_field(item: Item) -> bool:
    return bool(item.body) and 0 < len(item.key) < 3


def _fields(item: Item) -> tuple[list[Words], Words]:
    """The names and the look that items such as "Label: A" and "Color: blue" under this one give."""
    fields = [child for child in item.children if _is_a_field(child)]
    looks = [one for one in fields if one.key[0].key in _LOOK_FIELDS or (is_look(one.body) and one.topic != "name")]
    names = [one.body for one in fields if "label" in meanings(one.key, "part")]
    return names, [word for one in looks for word in one.body]


def _record(item: Item) -> Entry | None:
    """An entry whose name or look stands in items under it."""
    names, look = _fields(item)
    if not look and not names:
        return None
    said = names[0] if names else (split(item.key or item.words, (":",)) or [[]])[-1]
    name = said[:1] if said and said[0].tag == "quoted" else without_remarks(trimmed(said))
    is_sound = bool(name) and (item.topic != "legend" or (bool(look) and len(name) < 6))
    return Entry(name, style_of([*look, *item.key]), item.words) if is_sound else None


def read_legend_table(figure: Figure, table: Item) -> None:
    """A legend laid out as a table, with a column of looks and a column of names."""
    for row in table.children:
        cells = [cell.words for cell in row.children if cell.words and not _is_of_trends(cell.column)]
        looks = [cell for cell in cells if is_mostly_a_look(cell)]
        names = [cell for cell in cells if cell not in looks and not is_beside_a_name(cell)]
        look = [word for cell in looks for word in cell]
        if has_look(look) and names and is_name(figure.source.bare, names[0]):
            _add(figure, table, [Entry(without_remarks(names[0]), style_of(look), names[0])])


def _is_of_trends(header: Item | None) -> bool:
    return header is not None and any(word.key.startswith(("trend", "observ", "note")) for word in header.words)


def read_lone_entry(figure: Figure, item: Item) -> bool:
    """Reads "Ours: blue line" where no key says that it is a legend. False if the item is no such thing."""
    is_numbered = item.topic == "number" and "series" in meanings(item.key, "things")
    is_numbered = is_numbered and bool(meanings(item.body[:2], "quoted"))
    has_values = any(one.at >= item.body_start or not is_numbered for one in item.amounts)
    is_keyed = item.form != "heading" and (is_numbered or item.topic in ("look", "name"))
    if has_values or not is_keyed or len(item.words) > 13:
        return False
    is_drawn = meanings(item.words, "color") and not any(word.key in ("text", "background") for word in item.words)
    entry = entry_in(figure.source, item.words) if is_drawn and not _is_a_remark(item) else None
    several = entries_in(figure.source, item.words) if entry and is_look(item.key) else []
    _add(figure, item, several or ([entry] if entry else []))
    return entry is not None


def lists_looks(item: Item) -> bool:
    """Whether it is a key such as "Models:" over names with their colours."""
    first = item.children[:4]
    if len(first) < 2 or item.topic == "panel" or any(word.key in ("annotations", "shaded") for word in item.key):
        return False
    are_entries = all(meanings(one.words, "color") and not one.children for one in first)
    has_values = any(amount.ties for child in item.children for amount in child.amounts)
    return are_entries and not has_values and all(one.topic not in ("axis", "part", "legend") for one in first)


def read_entry_sentence(figure: Figure, item: Item, sentence: Words, is_legend: bool) -> None:
    """Reads "Win (green), Tie (gray)" or "blue for A and red for B"; in a legend also a plain list of names."""
    sentence = _after_introduction(sentence)
    colors = meanings(sentence, "color")
    if entries := entries_in(figure.source, sentence):
        _add(figure, item, entries if is_legend or not any(_is_a_degree(figure, one) for one in entries) else [])
    elif not is_legend:
        return
    elif len(colors) == 1 and len(meanings(sentence, "quoted")) == 1:
        entry = entry_in(figure.source, sentence)
        _add(figure, item, [entry] if entry and entry.name[0].tag == "quoted" else [])
    elif len(colors) == 1 and (entry := _sole_entry(figure, sentence)):
        _add(figure, item, [entry])
    elif len(colors) == 1 and not figure.entries and not meanings(sentence, "quoted"):
        look = style_of(sentence)
        figure.lone_style = Style(color=look.color, dash=look.dash, marker=look.marker)
    elif len(colors) < 2 and not meanings(sentence, "negation"):
        _add(figure, item, [Entry(name, Style(), name) for name in _bare_names(figure.source.bare, sentence)])


def _sole_entry(figure: Figure, sentence: Words) -> Entry | None:
    """Reads "Harbour (blue)"."""
    text, name = figure.source.bare, outside_brackets(sentence)
    is_a_name = 0 < len(name) < 4 and all(word.tag == "word" and not is_lower(text, word) for word in name)
    return entry_in(figure.source, sentence) if is_a_name else None


def _is_a_degree(figure: Figure, entry: Entry) -> bool:
    """As in "blue for higher values", which describes a colour scale."""
    return entry.name[0].key in _DEGREES and is_lower(figure.source.bare, entry.name[0])


def _after_introduction(sentence: Words) -> Words:
    lead, *others = split(sentence, (":",)) or [sentence]
    if not others or meanings(lead, "color"):
        return sentence
    first = split(others[0], (",", ";")) or others
    is_an_entry = is_mostly_a_look(first[0]) and len(outside_brackets(lead)) < 4 and not list(asides(first[0]))
    return sentence if is_an_entry else sentence[len(lead) + 1 :]


def _bare_names(text: str, sentence: Words) -> list[Words]:
    names = listed_names(text, sentence)
    has_prose = meanings(sentence, "where") or any(is_lower(text, word) for name in names for word in name[1:])
    is_plain = not has_prose and not has_look(sentence)
    return names if is_plain or all(name[0].tag == "quoted" for name in names) else []


def _add_apart(figure: Figure, waiting: list[tuple[Item, Entry]]) -> None:
    """Adds the entries and empties the list. "Loss (left)" and "Loss (right)" are two."""
    names = [figure.name(entry.name) for _, entry in waiting]
    counts = Counter(names)
    for name, (item, entry) in zip(names, waiting, strict=True):
        is_shared = counts[name] > 1 and entry.name[0].tag != "quoted"
        _add(figure, item, [Entry(_with_brackets(entry), entry.style, entry.words) if is_shared else entry])
    waiting.clear()


def _with_brackets(entry: Entry) -> Words:
    """Brackets that only give a colour stay off, since the entries' looks tell that."""
    rest = entry.words[entry.words.index(entry.name[0]) :] if entry.name[0] in entry.words else entry.name
    for opening, closing in asides(rest):
        if opening == len(entry.name) and not meanings(rest[opening:closing], "color"):
            return rest[: closing + 1]
    return entry.name


def _add(figure: Figure, item: Item, entries: list[Entry]) -> None:
    for entry in entries:
        if name := figure.name(entry.name):
            figure.add_entry(name, entry.style, figure.scopes.get(item, []), entry.words)
            if meanings(entry.words, "axis") and (side := side_of(entry.words)):
                figure.sides.setdefault(name, side)
