"""Plotly figures, as plain dicts. They hold geometry and name marks; scenes supply the values."""
