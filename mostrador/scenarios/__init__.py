"""Scenarios: conversations written in YAML, played on a real stack and graded on effects."""
