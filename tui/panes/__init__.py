"""Views of a fight as lines of text, for the DM and the players alike."""
