"""Each step that touches the outside."""
