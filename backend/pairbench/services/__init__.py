"""What the API, the workers and the command do with PostgreSQL and Redis."""
