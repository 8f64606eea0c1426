"""Local imitations of the outside services that tests cannot reach."""
