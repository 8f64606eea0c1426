"""What each release stored, kept to prove that every later one opens it."""
