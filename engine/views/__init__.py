"""What each audience is shown of a fight. A player's view is built from what is allowed, never from the DM's."""
