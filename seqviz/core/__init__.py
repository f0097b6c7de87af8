"""Numbers in, numbers out. Nothing here draws, reads a file or holds any text."""
