"""Sends each change to the sockets of a world, encoded once for each audience."""
