"""Menus, hours, prices and remedies, for a business that serves food."""
