"""The 256 colours of a GIF: the theme's own, exactly, and the blends at their soft edges."""

from math import dist

from PIL import Image, ImageColor

from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import Theme

CLEAR = 255  # the index of a pixel that stays as it was in the frame before
SHADES = 4  # from an ink to its paper, both included
_APART = 12  # Pillow matches colours roughly, so a blend this near to a true colour could steal it


def for_theme(theme: Theme) -> Image.Image:
    """An image that holds the palette, which is how `Image.quantize` wants it."""
    inks = theme.text, theme.quiet, theme.good, theme.bad, theme.accent, theme.panel
    code = theme.text, theme.quiet, theme.keyword, theme.constant
    looks = [theme.colours(state) for state in State]
    edges = [(ink, theme.background) for ink in inks]
    edges += [(ink, paper) for ink in code for paper in (theme.background, theme.panel)]
    edges += [(look.ink, look.paper) for look in looks]
    edges += [(look.paper, theme.background) for look in looks]
    edges += [(look.paper, theme.colours(State.WALL).paper) for look in looks]
    true = [colour for edge in edges for colour in edge] + [look.dot for look in looks]
    colours = [ImageColor.getrgb(colour) for colour in dict.fromkeys(true)]
    for ink, paper in edges:
        levels = list(zip(ImageColor.getrgb(ink), ImageColor.getrgb(paper), strict=True))
        for share in (shade / (SHADES - 1) for shade in range(1, SHADES - 1)):
            red, green, blue = (round(one + (other - one) * share) for one, other in levels)
            if all(dist((red, green, blue), known) > _APART for known in colours):
                colours.append((red, green, blue))
    image = Image.new("P", (1, 1))
    image.putpalette([level for colour in colours[:CLEAR] for level in colour])
    return image
