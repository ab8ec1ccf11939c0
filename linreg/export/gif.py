"""The player's animation as a GIF. The browser draws the frames, in `player/web/camera.js`."""

import base64
import io
from collections.abc import Sequence

from PIL import Image

from linreg.limits import GIF_BYTES, GIF_FRAMES, GIF_SENT
from linreg.notes import Refusal

SIZE = 1280, 720
FRAME_MS = 100
LAST_FRAME_MS = 2500
FOR_BROWSER = {"width": SIZE[0], "frames": GIF_FRAMES, "frameSeconds": FRAME_MS / 1000, "characters": GIF_SENT}


def gif(frames: Sequence[str], every: int = 1) -> bytes:
    """From PNGs in base64, each shown for `every` frames. Where one is transparent, the first shows through.

    A GIF that would be too large has fewer frames.
    """
    if not 0 < len(frames) <= GIF_FRAMES or not 0 < every <= GIF_FRAMES:
        raise Refusal(f"A GIF can have 1 to {GIF_FRAMES} frames.")
    first = _opened(frames[0])

    def whole(frame: str) -> Image.Image:
        return Image.alpha_composite(first, _opened(frame)).convert("RGB")

    # With one palette, what stays still stays the same, and only the rest is stored.
    palette = _palette([whole(frames[place]) for place in (0, len(frames) // 2, -1)])
    images = [whole(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    while len(content := _encoded(images, every * FRAME_MS)) >= GIF_BYTES:
        if len(images) <= 2:
            raise Refusal(f"The GIF would be over {GIF_BYTES // 1_000_000} MB. Save a picture instead.")
        skip = max(2, len(content) // GIF_BYTES + 1)
        images, every = [*images[:-1:skip], images[-1]], every * skip
    return content


def _opened(frame: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(base64.b64decode(frame)), formats=["PNG"])
        if image.size == SIZE:
            return image.convert("RGBA")
    except (ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        pass
    raise Refusal("The GIF's frames did not arrive whole. Try again.")


def _palette(images: Sequence[Image.Image]) -> Image.Image:
    """Of 255 colours, which leaves one to mean "as in the last frame"."""
    width, height = SIZE
    sheet = Image.new("RGB", (width, height * len(images)))
    for place, image in enumerate(images):
        sheet.paste(image, (0, height * place))
    return sheet.quantize(255, Image.Quantize.FASTOCTREE)


def _encoded(images: Sequence[Image.Image], milliseconds: int) -> bytes:
    durations = [milliseconds] * (len(images) - 1) + [LAST_FRAME_MS]
    file = io.BytesIO()
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return file.getvalue()
