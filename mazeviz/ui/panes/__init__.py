"""Each pane turns state into lines of exactly its width. None of them is a widget."""
