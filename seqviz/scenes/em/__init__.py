"""Scenes of EM for Naive Bayes: one run of steps, and three ways to picture it."""
