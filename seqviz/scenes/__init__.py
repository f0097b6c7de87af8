"""A computed result becomes a Scene: panels, and the steps that fill and explain them."""
