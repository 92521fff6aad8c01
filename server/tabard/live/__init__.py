"""Runs worlds: queues and commits their commands, and sends each change to their sockets."""
