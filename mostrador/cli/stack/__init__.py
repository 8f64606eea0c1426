"""The embedded stack: the servers, the worker and the gateway, as children of one process."""
