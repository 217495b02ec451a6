"""Turns what the recogniser says about a patch into texts, or finds that it is none."""

import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.geometry import around
from chartdesc.readers.drawings.lettering import RAISED
from chartdesc.readers.drawings.pixels.patches import Patch
from chartdesc.readers.drawings.scene import Text, is_plain

_AS_DIGITS = str.maketrans("OoQDIl|SsZzgB", "0000111552298")

_LOWERED = str.maketrans("º⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "00123456789-")

DIGIT_HEIGHT, _DESCENT, _SMALL_HEIGHT = 0.73, 0.21, 0.54


def _is_rings(words: str, patch: Patch) -> bool:
    """Open markers look like noughts, but are rounder or in colour."""
    if not re.fullmatch(r"[0oO8°CcQD69àáé ,.]+", words) or len(set(words) & set("0oO8°")) == 0:
        return False
    is_round = any(
        0.88 < one.box.width / one.box.height < 1.15 and one.box.height > 0.45 * patch.box.height
        for one in patch.glyphs
    )
    return (
        not patch.glyphs
        or (is_round and len(patch.glyphs) >= len(words))
        or (not is_plain(patch.color) and not re.search("[69.,]|^80+$", words) and words != "0")
    )


def parts_of(words: str, patch: Patch) -> list[tuple[str, Patch]]:
    """Numbers that stand close together, split at the widest gaps."""
    parts, glyphs = words.split(), patch.glyphs
    if len(parts) < 2 or len(glyphs) < len(parts) or amount_in(words) or not all(map(amount_in, parts)):
        return [(words, patch)]
    widest = sorted(range(1, len(glyphs)), key=lambda at: -glyphs[at].box.apart(glyphs[at - 1].box, 0))[
        : len(parts) - 1
    ]
    groups = [glyphs[start:end] for start, end in pairwise([0, *sorted(widest), len(glyphs)])]
    return [
        (part, replace(patch, box=around(one.box for one in group), glyphs=group))
        for part, group in zip(parts, groups, strict=True)
    ]


def is_word(words: str, patch: Patch) -> bool:
    """More is asked of a patch that the detector did not find."""
    pattern = r"^(?:[-−]?[\d.,]+[%kKM]?|[A-Z]|[A-Za-z]{2,})$" if patch.is_guess else r"[^\W_]|%"
    has_dot = len(words) < 4 and re.search("[•●■◆▲]", words)
    return bool(re.search(pattern, words)) and not has_dot and not _is_rings(words, patch)


def tidied(words: str, patch: Patch) -> str:
    """The recogniser writes 10² as 102, and now and then a wide form of a sign."""
    words = "".join(unicodedata.normalize("NFKC", one) if one >= "\u3000" else one for one in words)
    words = re.sub(r"(?<=\d)([.,]) (?=\d{1,3}\b(?!\d))", r"\1", words) if not re.search("[A-Za-z]{3}", words) else words
    words = re.sub(r"(?<=[\d%kKM]) ?[-–—_]$|(?<=%)[6%]$", "", words)
    words = re.sub("[★☆⋆∗]", "*", words)
    words = words.replace("í", "i") if patch.view.angle % 90 else words
    is_raised = len(patch.glyphs) > 1 and patch.glyphs[-1].box.bottom < patch.box.bottom - 0.2 * patch.box.height
    level = words.translate(_LOWERED)
    if (is_raised or level != words) and (found := re.fullmatch(r"[·.•-]? ?(.*?10|2) ?\^? ?([-−+]?\d{1,2})", level)):
        return "·" * (words[0] in "·.•") + "-" * (words[0] == "-") + found[1] + found[2].translate(RAISED)
    return words


def text_of(words: str, patch: Patch) -> Text:
    """Its size and baseline follow from which of its letters are tall or hang low."""
    box = patch.box
    has_power = words[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹" and bool(patch.glyphs)
    above = DIGIT_HEIGHT if re.search(r"[^acegmnopqrsuvwxyz.,:+=~ -]", words) else _SMALL_HEIGHT
    below = _DESCENT if re.search(r"[gjpqy()\[\]/|_]", words) else 0.12 if re.search("[,;Q$]", words) else 0
    size = box.height / (above + below + 0.22 * has_power)
    middle = box.bottom - (below + 0.36) * size
    others = [
        words.translate(_AS_DIGITS),
        words.replace(",", "."),
        words.replace(".", ","),
        words.strip("-–_ ."),
        f"-{words}",
    ]
    others += [f"{words[:at]}.{words[at:]}" for at in (1, 2) if words.isdigit() and len(words) > at]
    others += [f"10{words[2:].translate(RAISED)}"] * bool(re.fullmatch(r"10-?\d{1,2}", words))
    others += [re.sub(r"(?<=\d)(?:9[6%]?|0/0)$", "%", words)]
    others += ["10⁰"] * (words == "10°")
    known = amount_in(words)
    others = [
        other
        for other in dict.fromkeys(others)
        if amount_in(other) not in (None, known) and (known or len(words) < 3 or re.search(r"\d", words))
    ]
    return Text(
        words,
        patch.view.place(box.left, middle),
        patch.view.place(box.right, middle),
        size,
        patch.color,
        0,
        tuple(others),
    )
