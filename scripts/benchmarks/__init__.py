"""The benchmarks, which report ratios within one run. None is a test."""
