"""Scenes of the MEMM, and of label bias."""
