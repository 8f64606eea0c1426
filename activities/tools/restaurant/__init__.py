"""The tools of a business that serves food."""
