"""The building blocks, timed on their own."""
