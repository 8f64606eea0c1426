"""The rules of a business, free of servers."""
