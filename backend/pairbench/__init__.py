"""Fair benchmarks of pairing-based cryptography."""

from importlib.metadata import version

RELEASE = version("pairbench")
