"""Scenes of graphical models with real tables."""
