"""Scenes of the linear-chain CRF."""
