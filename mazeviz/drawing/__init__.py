"""What the screen and the exports share: pictures, colours and glyphs. It knows no search."""
