"""Ten minutes of a full room, for the server's memory."""

from benchmarks.room import memory_rows as rows

__all__ = ["rows"]
