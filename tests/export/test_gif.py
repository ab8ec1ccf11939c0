import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from linreg import limits
from linreg.export.gif import SIZE, gif
from linreg.notes import Refusal


def sent(image, file_format="PNG"):
    file = io.BytesIO()
    image.save(file, file_format, compress_level=0)
    return base64.b64encode(file.getvalue()).decode()


def red_square_at(left):
    image = Image.new("RGBA", SIZE)
    image.paste("red", (left, 0, left + 100, 100))
    return image


def test_the_first_frame_shows_through_the_others_and_the_last_is_held():
    frames = [Image.new("RGB", SIZE, "blue"), red_square_at(0), red_square_at(100)]
    played = ImageSequence.Iterator(Image.open(io.BytesIO(gif([*map(sent, frames)], every=2))))
    seen = [(*np.asarray(each.convert("RGB"))[50, [50, 150]].flat, each.info["duration"]) for each in played]
    red, blue = (255, 0, 0), (0, 0, 255)
    np.testing.assert_allclose(seen, [(*blue, *blue, 200), (*red, *blue, 200), (*blue, *red, 2500)], atol=1)


def test_a_gif_that_would_be_too_large_has_fewer_frames_and_the_same_end():
    noise = np.random.default_rng(0).integers(0, 256, (6, *SIZE[::-1], 3), dtype=np.uint8)
    content = gif([*map(sent, map(Image.fromarray, noise)), sent(Image.new("RGB", SIZE, "blue"))])
    image = Image.open(io.BytesIO(content))
    assert len(content) < 5_000_000 and image.n_frames == 4 and image.info["duration"] == 200
    image.seek(3)
    assert image.convert("RGB").getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=40)


@pytest.mark.parametrize(
    "frames",
    [
        lambda: [],
        lambda: [sent(red_square_at(0))] * (limits.GIF_FRAMES + 1),
        lambda: ["not a picture"],
        lambda: [sent(red_square_at(0))[:4000]],
        lambda: [sent(red_square_at(0), "TIFF")],
        lambda: [sent(Image.new("RGB", (10, 10)))],
    ],
)
def test_anything_but_the_cameras_frames_is_refused(frames):
    with pytest.raises(Refusal, match="GIF"):
        gif(frames())
