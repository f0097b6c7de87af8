"""Scenes of the hidden Markov model itself: its story, its paths, and training by counting."""
