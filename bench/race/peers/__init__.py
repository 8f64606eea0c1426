"""The other builds. Each runs in an environment of its own and imports nothing of Mostrador."""
