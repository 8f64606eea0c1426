"""Every feature through every way in, on small and large data, and the limits of one machine."""
