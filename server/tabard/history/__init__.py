"""Undo, rewind, replay, search and erasure, as pure functions over a world's log."""
