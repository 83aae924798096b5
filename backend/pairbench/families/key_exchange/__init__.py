"""Attribute-based key exchange."""
