"""Tools that an owner declares in the business file."""
