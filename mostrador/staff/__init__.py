"""What staff can do, from the console or the command line."""
