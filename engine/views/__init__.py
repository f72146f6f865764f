"""What the DM and the players are shown."""
