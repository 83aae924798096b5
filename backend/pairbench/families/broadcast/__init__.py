"""Broadcast encryption."""
