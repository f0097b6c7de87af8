"""Scenes on a lattice. They draw any `Chain`, and never ask which model made it."""
