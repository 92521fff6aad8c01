"""A seeded evening on a real server, with all that can befall a socket; then what must hold."""
