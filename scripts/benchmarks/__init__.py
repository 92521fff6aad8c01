"""Measurements, as ratios within one run. None is a test."""
