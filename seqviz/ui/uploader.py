"""Streamlit's file uploader, in the reader's language."""

import json
from collections.abc import Callable
from typing import Literal

import streamlit as st

from seqviz.data.files import MAX_BYTES
from seqviz.lessons import Text

# The uploader's own words cannot be set, so they are hidden and ours are put in their place.
_ZONE = '[data-testid="stFileUploaderDropzone"]'
_PLACES = {
    "button": f'{_ZONE} [data-testid="stMarkdownContainer"]',
    "limit": '[data-testid="stFileUploaderDropzoneInstructions"]',
    "drop": f"{_ZONE} > input + div:not([data-testid], :has([data-testid]))",
}
_REFUSED = f'{_ZONE}:has([aria-invalid="true"])'  # its own reason is only in a tooltip
_ONE_ROW = f"div[data-testid] {_ZONE} {{ flex-direction: row; align-items: center; height: 40px; }}"


def uploader(
    label: str,
    key: str,
    on_change: Callable[[], None],
    text: Text,
    label_visibility: Literal["visible", "collapsed"] = "visible",
) -> None:
    most = MAX_BYTES // 10**6
    rules = [_ONE_ROW, *(f"{place} > * {{ display: none; }}" for place in _PLACES.values())]
    for name, place in {**_PLACES, "refused": _REFUSED}.items():
        words = json.dumps(text(f"data.uploader.{name}", limit=most), ensure_ascii=False)
        rules.append(f"{place}::after {{ content: {words}; font-size: 0.875rem; flex: none; }}")
    st.html(f"<style>{' '.join(rules)}</style>")
    st.file_uploader(
        label, key=key, on_change=on_change, max_upload_size=most, label_visibility=label_visibility
    )
