"""The full screens, and the player's actions that change what it plays."""
