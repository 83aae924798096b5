"""C for a checked description. It reads only the parsed trees, and never the text or the name."""
