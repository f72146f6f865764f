"""Weapons: the tables, their names as people say them, and their dice."""
