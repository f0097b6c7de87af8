"""Scenes of maximum entropy."""
