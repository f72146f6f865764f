"""Barrow."""
