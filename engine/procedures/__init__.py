"""The procedures around an attack: saves, powers, turning, morale and experience."""
