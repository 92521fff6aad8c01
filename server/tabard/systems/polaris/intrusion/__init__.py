"""Intrusions (piratage): a hacker against a computer's security, turn by turn."""
