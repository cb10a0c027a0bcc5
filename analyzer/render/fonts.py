"""Finds installed fonts for the characters that a chart's own font lacks, such as those of a Japanese name."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


def _lacking(font: FT2Font, characters: str) -> str:
    return "".join(each for each in characters if not font.get_char_index(ord(each)))


@cache
def _fallbacks(characters: str) -> tuple[tuple[str, ...], str]:
    """Font families that have these characters, and the characters that none has.

    It asks the system, because matplotlib's list leaves out any font that was installed after the list was made.
    """
    families = []
    for path in sorted(font_manager.findSystemFonts()):
        try:
            font = FT2Font(path)
            left = _lacking(font, characters)
            if left == characters or not font.scalable or "lastresort" in font.family_name.replace(" ", "").lower():
                continue
            font_manager.fontManager.addfont(path)
        except (OSError, RuntimeError):
            continue  # Some fonts, such as coloured emoji, are of a kind that matplotlib cannot draw.
        families.append(font.family_name)
        characters = left
        if not characters:
            break
    return tuple(families), characters


def add_fallbacks(figure: Figure) -> str:
    """Gives the figure's texts the fonts that they need. Returns the characters that no installed font has."""
    texts = figure.findobj(Text)
    usual = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    used = dict.fromkeys(each for text in texts for each in text.get_text() if each.isprintable())
    lacking = _lacking(usual, "".join(used))
    if not lacking:
        return ""
    families, undrawable = _fallbacks(lacking)
    for text in texts:
        text.set_fontfamily([*text.get_fontfamily(), *families])
    return undrawable


@contextmanager
def any_weight() -> Iterator[None]:
    """A fallback font often has no bold. Matplotlib then takes the nearest weight, and need not say so."""

    def worth_saying(record: logging.LogRecord) -> bool:
        return "font weight" not in record.getMessage()

    logger = logging.getLogger(font_manager.__name__)
    logger.addFilter(worth_saying)
    try:
        yield
    finally:
        logger.removeFilter(worth_saying)
