"""Measures the built site in Chromium: how it starts, what a move costs, and what it keeps."""
