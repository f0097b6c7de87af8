"""The scenes of the workbench: data as it was understood, five models compared, and why."""
