"""Small windows over a screen, and the actions that go through them."""
