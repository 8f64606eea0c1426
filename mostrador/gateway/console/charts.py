"""The dashboard's charts, as SVG that stands in the page and takes the page's colours."""

from functools import lru_cache
from math import ceil
from typing import Any

from babel import Locale, dates, numbers
from markupsafe import Markup

from mostrador.gateway.pages import Words
from mostrador.store.figures import Figures

Series = tuple[float, ...]
MOST_LABELS = 7


def charts_of(figures: Figures, t: Words) -> dict[str, Markup]:
    days, locale = list(figures.days.values()), t.business.locale(t.language)
    labels = tuple(dates.format_skeleton("MMMd", day, locale=locale) for day in figures.days)
    stacks: dict[str, list[list[float]]] = {
        "conversations": [
            [day.resolved for day in days],
            [day.conversations - day.resolved for day in days],
        ],
        "reply_time": [[day.usual_seconds or 0 for day in days]],
        "model_calls": [[day.model_calls for day in days]],
        "tokens": [[day.tokens for day in days]],
        "sales": [[float(day.sales) for day in days]],
    }
    return {
        name: _bars(labels, tuple(map(tuple, stack)), locale, whole=name != "reply_time")
        for name, stack in stacks.items()
        if any(map(any, stack))
    }


@lru_cache(maxsize=64)
def _bars(
    labels: tuple[str, ...], stack: tuple[Series, ...], locale: Locale, whole: bool
) -> Markup:
    import pygal.style  # Most gateways never draw a chart.

    chart = pygal.StackedBar(
        width=400,
        height=180,
        margin=6,
        margin_right=18,
        style=pygal.style.Style(label_font_size=12, major_label_font_size=12),
        js=[],
        css=[],
        show_legend=False,
        show_minor_x_labels=False,
        truncate_label=-1,
        min_scale=2,
        max_scale=4,
        order_min=0 if whole else None,
        value_formatter=lambda value: numbers.format_compact_decimal(
            str(value), locale=locale, fraction_digits=2
        ),
    )
    chart.x_labels = labels
    chart.x_labels_major = labels[:: -ceil(len(labels) / MOST_LABELS)]
    for series in stack:
        chart.add("", list(series))
    chart.add_xml_filter(_bare)
    return Markup(chart.render(disable_xml_declaration=True))


def _bare(svg: Any) -> Any:
    """Without its own styles and scripts, which the page's security policy forbids."""
    for own in [*svg.findall("defs"), *svg.findall("title")]:
        svg.remove(own)
    for element in svg.iter():
        element.attrib.pop("style", None)
    del svg.attrib["id"]
    return svg
