"""Attribute-based encryption: ciphertext-policy and key-policy."""
