"""A customer-support agent that acts on real systems and can prove it."""
