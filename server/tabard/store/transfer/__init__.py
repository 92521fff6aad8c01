"""Copies and rewrites whole worlds: archives, forks, backups and erasures."""
