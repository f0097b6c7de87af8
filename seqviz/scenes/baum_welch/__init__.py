"""Scenes of Baum-Welch: one run of steps, and the examples that picture it."""
