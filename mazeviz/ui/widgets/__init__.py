"""Each pane is a widget that turns state into lines, and takes its own clicks."""
