"""Writes a template out as one file that needs no network."""

import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from corpora import atomic_write
from workflows.report.columns import Column, Row, lay_out

TEMPLATES = Path(__file__).parent / "templates"
METRIC_NAMES = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e", "mention": "Mentions", "zero": "Zeros"}


@dataclass(frozen=True)
class Shown:
    """A document in the viewer. The browser parses `data` only when the document is chosen."""

    label: str
    data: Markup


def show(label: str, columns: Sequence[Column], rows: Sequence[Row]) -> Shown:
    data = json.dumps(lay_out(columns, rows), ensure_ascii=False, separators=(",", ":"))
    # Only "<" can end a script element or open a comment in it.
    return Shown(label, Markup(data.replace("<", "\\u003c")))


def write_page(template: str, path: Path, **context: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "percent": _percent, "duration": _duration, "tick": _tick}
    environment.globals["metric_names"] = METRIC_NAMES
    style, script = _join("page.css", "viewer.css"), _join("draw.js", "viewer.js")
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; base-uri 'none'"
    chunks = environment.get_template(template).generate(style=style, script=script, policy=policy, **context)
    with atomic_write(path) as file:
        file.writelines(chunks)


def _join(*names: str) -> Markup:
    return Markup("\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names))


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _percent(part: float, whole: float = 1) -> str:
    return f"{part / whole:.1%}" if whole else "–"


def _duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    if round(seconds) < 3600:
        return "{} min {} s".format(*divmod(round(seconds), 60))
    return "{:,} h {} min".format(*divmod(round(seconds / 60), 60))


def _tick(value: float) -> str:
    """At most four or five characters, to fit beside an axis."""
    for size, suffix in (1e6, "M"), (1e3, "k"):
        if abs(value) >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"
