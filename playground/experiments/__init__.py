"""What a topic declares, and the way from a visitor's settings to a scene."""
