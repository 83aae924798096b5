"""Errors, digests, paging, metering, and reading what users type."""
