"""What can be searched: a `maze`, or a `puzzle` such as `queens`."""
