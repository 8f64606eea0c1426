"""The README's chart: a panel of bars for each measure. It carries its own background."""

from collections.abc import Iterator
from html import escape

from bench.race import goals
from bench.race.figures import Result
from bench.race.goals import Column

BANDS = (
    {
        "Reply time, ms": goals.USUAL_REPLY,
        "Turns a second": goals.CROWDED_RATE,
        "Memory, whole stack, MB": goals.MEMORY,
    },
    {
        "Reply time, ms": goals.BARE_REPLY,
        "Turns a second": goals.BUSY_RATE,
        "Prompt characters a turn": goals.PROMPT,
    },
)
MARGIN, LABELS, PANEL, LONGEST_BAR = 24, 222, 212, 145
TOP, BAND_HEADING, ROW = 92, 50, 22
WIDTH = 2 * MARGIN + LABELS + 3 * PANEL - 12
STYLE = """
svg { --paper: #fff; --edge: #d1d9e0; --ink: #1f2328; --soft: #59636e;
      --ours: #0b7a6b; --also-ours: #7cc4b9; --theirs: #b4bcc6 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --edge: #3d444d; --ink: #f0f6fc; --soft: #9198a1;
        --ours: #35d0b7; --also-ours: #1f7f71; --theirs: #57606a }
}
text { font: 13px -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: var(--ink) }
.title { font-size: 18px; font-weight: 600 }
.heading, text.mostrador { font-weight: 600 }
.note { font-size: 12px; fill: var(--soft) }
rect { fill: var(--theirs) }
rect.mostrador { fill: var(--ours) }
rect.mostrador-stepwise { fill: var(--also-ours) }
rect.paper { fill: var(--paper); stroke: var(--edge) }
"""
TITLE = "One replacement request, side by side"
NOTE = (
    "The model is scripted, with a fixed delay: this measures the agent around it. "
    "A turn counts only when its row and its mail exist."
)


def chart(results: list[Result]) -> str:
    band_height = BAND_HEADING + ROW * len(results) + 22
    height = TOP + band_height * len(BANDS) - 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{TITLE}</title><style>{STYLE}</style>",
        f'<rect class="paper" x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="8"/>',
        _text(MARGIN, 36, TITLE, "title"),
        _text(MARGIN, 57, NOTE, "note"),
    ]
    for position, band in enumerate(BANDS):
        parts += _band(band, results, TOP + position * band_height)
    return "\n".join([*parts, "</svg>\n"])


def _band(panels: dict[str, Column], results: list[Result], top: int) -> Iterator[str]:
    rows = {top + BAND_HEADING + ROW * row: result for row, result in enumerate(results)}
    yield from (_text(MARGIN, y, result.label, result.name) for y, result in rows.items())
    for position, (title, column) in enumerate(panels.items()):
        x = MARGIN + LABELS + position * PANEL
        yield _text(x, top, title, "heading")
        yield _text(x, top + 15, column.conditions, "note")
        yield _text(x, top + 29, f"{'more' if column.more_is_better else 'less'} is better", "note")
        largest = max(column.of(result) or 0 for result in results) or 1
        for y, result in rows.items():
            bar = round(LONGEST_BAR * (column.of(result) or 0) / largest, 1)
            yield f'<rect class="{result.name}" x="{x}" y="{y - 12}" width="{bar}" height="15"/>'
            yield _text(x + bar + 6, y, column.shown(result), result.name)


def _text(x: float, y: float, words: str, kind: str) -> str:
    return f'<text class="{kind}" x="{x:g}" y="{y:g}">{escape(words)}</text>'
