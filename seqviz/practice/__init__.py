"""Seeded problems to do by hand, their marking, and a sheet and a key to print."""
