"""What chooses the next tool call: a model, or the built-in classifier."""
