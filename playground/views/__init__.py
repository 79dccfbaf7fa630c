"""Views turn a recorded run into a scene for the player."""
