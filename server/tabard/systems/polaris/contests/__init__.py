"""Tests that people take: alone, together, or against each other."""
