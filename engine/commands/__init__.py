"""The command language of a fight."""
