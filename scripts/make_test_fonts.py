"""Writes tests/files/fonts, in which "A" is a triangle and "B" is a square.

It needs Debian's python3-fonttools and python3-brotli.
"""

from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder  # type: ignore
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore
from fontTools.ttLib import newTable  # type: ignore

TRIANGLE = [(0, 0), (400, 800), (800, 0)]
SQUARE = [(0, 0), (0, 800), (800, 800), (800, 0)]
LAYERS = {"A": "triangle", "B": "square"}


def glyph(corners: list[tuple[int, int]]) -> Any:
    pen = TTGlyphPen(None)
    if corners:
        pen.moveTo(corners[0])
        for corner in corners[1:]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def build(outlines: bool) -> Any:
    shapes: dict[str, list[tuple[int, int]]] = {
        ".notdef": [], "A": TRIANGLE if outlines else [], "B": SQUARE if outlines else [],
        "triangle": TRIANGLE, "square": SQUARE}
    font = FontBuilder(1000)
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap({ord("A"): "A", ord("B"): "B", ord("😀"): "B"})
    font.setupGlyf({name: glyph(corners) for name, corners in shapes.items()})
    font.setupHorizontalMetrics({name: (1000, 0) for name in shapes})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Shapes", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    return font


def colr(version: int, outlines: bool) -> Any:
    font = build(outlines)
    font.setupCPAL([[(1, 0, 0, 1)]])
    red = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
    font.setupCOLR({name: {"Format": 10, "Glyph": layer, "Paint": red} if version else [(layer, 0)]
                    for name, layer in LAYERS.items()}, version=version)
    return font


def svg(outlines: bool) -> Any:
    font = build(outlines)
    font.font["SVG "] = newTable("SVG ")
    font.font["SVG "].docList = [(
        '<svg xmlns="http://www.w3.org/2000/svg">'
        '<path id="glyph1" fill="red" d="M0 0l400-800 400 800z"/>'
        '<path id="glyph2" fill="red" d="M0 0v-800h800v800z"/></svg>', 1, 2)]
    return font


for name, font in {"plain.ttf": build(True), "plain.woff": build(True), "plain.woff2": build(True),
                   "colr0.ttf": colr(0, True), "colr0-only.ttf": colr(0, False),
                   "colr1.ttf": colr(1, True), "colr1-only.woff2": colr(1, False),
                   "svg.ttf": svg(True), "svg-only.ttf": svg(False)}.items():
    font.font.flavor = None if name.endswith(".ttf") else name.split(".")[1]
    font.save(Path(__file__).parent.parent / "tests/files/fonts" / name)
