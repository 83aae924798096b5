"""The commands that talk to a server. Results go to standard output, and messages to error."""
