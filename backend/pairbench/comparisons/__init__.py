"""Fair comparisons, over any source of measurements."""
