"""A seeded session on a real server, with every fault of a socket, and its invariants."""
