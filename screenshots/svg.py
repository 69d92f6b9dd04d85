"""Draws what an emulated terminal shows as SVG. Blocks and lines are shapes, so no font can leave gaps."""

from itertools import groupby
from xml.sax.saxutils import escape

WIDE, HIGH, MARGIN = 9, 18, 10

_NAMED = {
    "black": "000000", "red": "cd0000", "green": "00cd00", "brown": "cdcd00", "blue": "0000ee",
    "magenta": "cd00cd", "cyan": "00cdcd", "white": "e5e5e5", "brightblack": "7f7f7f", "brightred": "ff0000",
    "brightgreen": "00ff00", "brightbrown": "ffff00", "brightblue": "5c5cff", "brightmagenta": "ff00ff",
    "bfightmagenta": "ff00ff", "brightcyan": "00ffff", "brightwhite": "ffffff",
}  # fmt: skip
# The quarters that each fills, as bits: top left, top right, bottom left, bottom right.
_BLOCKS = {block: bits for bits, block in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", 1)}
_LINES = {
    "─": "m0 9h9", "│": "m4.5 0v18", "╱": "m9 0l-9 18", "╲": "l9 18", "_": "m0 17.4h9",
    "╭": "m9 9q-4.5 0-4.5 9", "╮": "m0 9q4.5 0 4.5 9", "╰": "m9 9q-4.5 0-4.5-9", "╯": "m0 9q4.5 0 4.5-9",
    "━": "m0 9h9", "┃": "m4.5 0v18", "┏": "m9 9h-4.5v9", "┓": "m0 9h4.5v9", "┗": "m9 9h-4.5v-9", "┛": "m0 9h4.5v-9",
}  # fmt: skip


def _colors(cell):
    ink = "d0d0d0" if cell.fg == "default" else _NAMED.get(cell.fg, cell.fg)
    ground = "000000" if cell.bg == "default" else _NAMED.get(cell.bg, cell.bg)
    return (ground, ink) if cell.reverse else (ink, ground)


def _row(cells, y):
    fills, strokes, words = {}, {}, {}
    for ground, run in groupby(enumerate(cells), key=lambda each: _colors(each[1])[1]):
        run = list(run)
        fills.setdefault((0, ground), []).append(
            f"M{run[0][0] * WIDE} {y}h{len(run) * WIDE}v{HIGH}h-{len(run) * WIDE}z"
        )
    for column, cell in enumerate(cells):
        x, (ink, _) = column * WIDE, _colors(cell)
        if cell.data in _BLOCKS:
            for half in (0, 1):
                if quarters := _BLOCKS[cell.data] >> 2 * half & 3:
                    left, wide = x + WIDE / 2 * (quarters == 2), WIDE if quarters == 3 else WIDE / 2
                    box = f"M{left:g} {y + half * HIGH / 2:g}h{wide:g}v{HIGH / 2:g}h-{wide:g}z"
                    fills.setdefault((1, ink), []).append(box)
        elif cell.data in _LINES:
            strokes.setdefault((ink, 2.4 if cell.data in "━┃┏┓┗┛" else 1.2), []).append(f"M{x} {y}{_LINES[cell.data]}")
        elif cell.data.strip():
            words.setdefault((ink, cell.bold), []).append((x, cell.data))
    for (_, color), boxes in sorted(fills.items()):
        yield f'<path fill="#{color}" shape-rendering="crispEdges" d="{"".join(boxes)}"/>'
    for (color, weight), lines in strokes.items():
        yield f'<path fill="none" stroke="#{color}" stroke-width="{weight}" d="{"".join(lines)}"/>'
    for (color, bold), letters in words.items():
        weight = ' font-weight="bold"' * bold
        spans = "".join(f'<tspan x="{x}">{escape(letter)}</tspan>' for x, letter in letters)
        yield f'<text y="{y + 14}" fill="#{color}"{weight}>{spans}</text>'


def frame(screen):
    """One string of SVG for each row of a pyte screen."""
    return ["".join(_row([screen.buffer[y][x] for x in range(screen.columns)], y * HIGH)) for y in range(screen.lines)]


def _document(screen, body):
    width, height = screen.columns * WIDE + 2 * MARGIN, screen.lines * HIGH + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="#{_colors(screen.buffer[screen.lines - 2][0])[1]}"/>\n'
        f'<g transform="translate({MARGIN} {MARGIN})">\n{body}\n</g></svg>\n'
    )


def picture(screen):
    return _document(screen, "\n".join(frame(screen)))


def film(screen, frames):
    """Takes each frame with its start in seconds. A row is drawn once, and shown for as long as it stays the same."""
    length = frames[-1][0] + 2
    spells = {}
    for y in range(screen.lines):
        changes = [next(run) for _, run in groupby(frames, key=lambda each: each[1][y])]
        for (start, rows), end in zip(changes, [*(start for start, _ in changes[1:]), length], strict=True):
            spells.setdefault(rows[y], []).append((start, end))
    body = []
    for row, times in spells.items():
        moments = ";".join(f"{moment / length:.4f}" for spell in times for moment in spell)
        values = ";inline;none" * len(times)
        animation = (
            f'<animate attributeName="display" calcMode="discrete" dur="{length:.1f}s" repeatCount="indefinite" '
            f'keyTimes="0;{moments}" values="none{values}"/>'
        )
        body.append(f'<g display="{"inline" if times[0][0] == 0 else "none"}">{row}{animation}</g>')
    return _document(screen, "\n".join(body))
