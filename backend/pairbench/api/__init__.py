"""The HTTP API. Endpoints read their input, call the store or a pure module, and answer."""
