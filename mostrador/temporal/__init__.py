"""Reaching Temporal: the connection, and the names that both sides agree on."""
