"""Lessons. What they teach is data, in `scripts/`; it is played on the real board and table."""
