"""The `mostrador` command and the embedded stack."""
