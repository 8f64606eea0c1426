"""Holding what the agent said against what the real systems hold."""
