"""Draws a terminal's screen, as `tmux capture-pane -e -N` prints it, into a picture."""

import re
import unicodedata

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN = 12, 24, 12  # Of a cell, and around the screen, in pixels.
DARK = ((222, 222, 222), (24, 24, 27))
LIGHT = ((30, 30, 30), (255, 255, 255))
BASIC = [(0, 0, 0), (205, 49, 49), (13, 188, 121), (229, 229, 16),
         (36, 114, 200), (188, 63, 188), (17, 168, 205), (229, 229, 229)]
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]

# Fonts leave gaps between cells, so blocks and lines are drawn by hand. A stroke runs through
# points that are offsets from the middle of the cell; L, R, U and D are its edges.
L, R, U, D, GAP = -WIDTH, WIDTH, -HEIGHT, HEIGHT, 3
STROKES = {
    "─": [[(L, 0), (R, 0)]],
    "│": [[(0, U), (0, D)]],
    "╫": [[(x, U), (x, D)] for x in (-GAP, GAP)] + [[(L, 0), (R, 0)]],
    "╪": [[(L, y), (R, y)] for y in (-GAP, GAP)] + [[(0, U), (0, D)]],
}
for (round_corner, double_corner), sx, sy in (("╭╔", 1, 1), ("╮╗", -1, 1),
                                              ("╰╚", 1, -1), ("╯╝", -1, -1)):
    STROKES[round_corner] = [[(R * sx, 0), (5 * sx, 0), (2 * sx, 2 * sy), (0, 5 * sy), (0, D * sy)]]
    STROKES[double_corner] = [[(R * sx, g * sy), (g * sx, g * sy), (g * sx, D * sy)]
                              for g in (-GAP, GAP)]
BLOCKS = {"█": (0, HEIGHT), "▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}
SHADES = {"░": 0.25, "▒": 0.5}


def palette(index):
    if index < 16:
        return BASIC[index % 8]
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    levels = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return tuple(55 + 40 * level if level else 0 for level in levels)


def blend(ink, paper, part):
    return tuple(round(a * part + b * (1 - part)) for a, b in zip(ink, paper))


def apply_sgr(style, parameters):
    codes = [int(code or 0) for code in parameters.split(";")]
    while codes:
        code = codes.pop(0)
        layer = "ink" if code < 40 else "paper"
        if code == 0:
            style.clear()
        elif code in (1, 2, 7):
            style[code] = True
        elif code in (38, 48):
            style[layer] = palette(codes[1])
            del codes[:2]
        elif code in (39, 49):
            style.pop(layer, None)
        elif 30 <= code < 48:
            style[layer] = palette(code % 10)


def draw_cell(character, style, theme, columns):
    ink, paper = style.get("ink", theme[0]), style.get("paper", theme[1])
    if 7 in style:
        ink, paper = paper, ink
    if 2 in style:
        ink = blend(ink, paper, 0.55)
    paper = blend(ink, paper, SHADES.get(character, 0))
    cell = Image.new("RGB", (WIDTH * columns, HEIGHT), paper)
    pen = ImageDraw.Draw(cell)
    if character in BLOCKS:
        pen.rectangle((0, BLOCKS[character][0], WIDTH, BLOCKS[character][1] - 1), ink)
    elif character in STROKES:
        for stroke in STROKES[character]:
            points = [(WIDTH // 2 + x, HEIGHT // 2 + y) for x, y in stroke]
            pen.line(points, ink, 3 if 1 in style and len(STROKES[character]) == 1 else 1)
    elif character not in SHADES:
        pen.text((0, 0), character, ink, FONTS[1 in style])
    return cell


def draw(capture, columns, theme=DARK):
    lines = capture.splitlines()
    size = (columns * WIDTH + 2 * MARGIN, len(lines) * HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, theme[1])
    style = {}
    for y, line in enumerate(lines):
        x = 0
        for parameters, character in re.findall(r"\x1b\[([0-9;]*)m|(.)", line):
            if not character:
                apply_sgr(style, parameters)
            elif not unicodedata.combining(character):
                span = 2 if unicodedata.east_asian_width(character) in "WF" else 1
                corner = (MARGIN + x * WIDTH, MARGIN + y * HEIGHT)
                picture.paste(draw_cell(character, style, theme, span), corner)
                x += span
    return picture
