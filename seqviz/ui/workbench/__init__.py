"""The workbench: taking data in, training on it, and giving results out."""
