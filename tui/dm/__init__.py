"""The DM's screen: its keys and its dialogs."""
