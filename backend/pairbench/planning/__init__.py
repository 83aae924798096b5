"""Sweeps, what they cost, and what is still to be measured."""
