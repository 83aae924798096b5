"""The statistics behind a figure, and the rules by which figures are ranked."""
