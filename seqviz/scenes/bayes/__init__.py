"""Scenes of Naive Bayes learned from labelled rows."""
