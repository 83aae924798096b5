# Lets workers on other machines join. Their traffic is not encrypted, so use a private network.
services:
  postgres:
    ports: ["${PRIVATE_ADDRESS:?see example.env}:5432:5432"]
  redis:
    ports: ["${PRIVATE_ADDRESS:?see example.env}:6379:6379"]
