"""Importing a shop's orders from a CSV or XLSX file."""
