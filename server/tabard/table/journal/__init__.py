"""The journal: notes, handouts, map pins and roll tables."""
