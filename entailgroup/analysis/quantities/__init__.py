"""Figures in text, read by value."""
