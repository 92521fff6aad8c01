"""Stores worlds: their logs, snapshots, seats and links in SQL, and their uploads as files."""
