"""Each screen holds a session, takes the keys, and gives its widgets their places."""
