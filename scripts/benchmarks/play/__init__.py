"""Live play against other servers. `scripts/bench` runs it."""
