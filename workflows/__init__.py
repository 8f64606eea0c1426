"""What happens and in which order. Deterministic: no I/O and no business file."""
