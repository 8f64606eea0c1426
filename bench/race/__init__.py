"""The replacement turn, side by side with the same agent built in other ways."""
