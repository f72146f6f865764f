"""Creatures: their numbers, the bestiary, and their state in a fight."""
