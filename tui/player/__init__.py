"""The players' screen. It draws only what the engine lets the players see."""
