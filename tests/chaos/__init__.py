"""Traffic under fire, and a count of every broken promise. See docs/promises.md."""
