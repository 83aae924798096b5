"""Benchmarks of pairbench's own targets. Each target is a ratio within one run."""
