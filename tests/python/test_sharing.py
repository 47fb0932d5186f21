"""Pixels to and from NumPy, Pillow and pygame."""

import inkblit
import numpy as np
import pygame
import pytest
from PIL import Image

pygame.display.init()  # its palettes need that

RGBA = np.random.default_rng(1).integers(1, 256, (5, 7, 4), dtype=np.uint8)
OPAQUE = np.dstack([RGBA[..., :3], np.full((5, 7), 255, np.uint8)])


def shown(picture):
    canvas = inkblit.Canvas(7, 5)
    canvas.draw(picture)
    return np.asarray(canvas.target)


def from_pygame(surface):
    return np.frombuffer(pygame.image.tostring(surface, "RGBA"), np.uint8).reshape(5, 7, 4)


@pytest.mark.parametrize("cut", [np.s_[:], np.s_[1:4, 2:6], np.s_[::-1], np.s_[::2], np.s_[3:4]])
def test_an_array_is_drawn_on_in_place(cut):
    array, expected = RGBA.copy(), RGBA.copy()
    canvas = inkblit.Canvas(target=array[cut])
    canvas.draw_pixel(1, 0, (1, 2, 3))
    expected[cut][0, 1] = 1, 2, 3, 255
    assert np.array_equal(array, expected)
    assert np.shares_memory(canvas.target, array) and np.array_equal(canvas.target, array[cut])
    assert np.array_equal(canvas.target.copy(), array[cut])


@pytest.mark.parametrize("format", ["index8", "rgba32", "rgbx32"])
def test_pillow_and_pygame_see_later_draws(format):
    canvas = inkblit.Canvas(7, 5, format=format, palette=["#000", "#123456"])
    image, surface = canvas.target.to_pillow(), canvas.target.to_pygame()
    canvas.draw_pixel(2, 3, 1)
    assert image.convert("RGB").getpixel((2, 3)) == surface.get_at((2, 3))[:3] == (18, 52, 86)


@pytest.mark.parametrize("format", inkblit.types.Format.__args__)
def test_every_format_reaches_pillow_and_pygame(format):
    pixels = {"index8": RGBA[..., 0] % 5, "grey_alpha": RGBA[..., :2]}.get(format, RGBA)
    padded = np.repeat(pixels, 2, axis=0)
    surface = inkblit.Surface.wrap(np.ascontiguousarray(padded)[::2], format, RGBA[:, 0])
    assert np.array_equal(surface.to_pillow().convert("RGBA"), shown(surface))
    assert np.array_equal(from_pygame(surface.to_pygame())[..., :3], shown(surface)[..., :3])
    assert np.array_equal(shown(surface.to_pygame()), shown(surface))


def test_one_transparent_entry_is_pygames_colour_key():
    surface = inkblit.Surface.wrap(RGBA[..., 0] % 3, palette=["#f00", "#00ff0000", "#00f"])
    assert surface.to_pygame().get_colorkey()[:3] == (0, 255, 0)
    assert np.array_equal(shown(surface.to_pygame()), shown(surface))


@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_presenting_to_pygame_leaves_it_unlocked(flags):
    canvas, whole = inkblit.Canvas(target=OPAQUE.copy()), pygame.Surface((9, 9), flags, 32)
    window = whole.subsurface((1, 2, 7, 5))
    assert canvas.present(window) is window
    assert np.array_equal(from_pygame(window)[..., :3], RGBA[..., :3])
    with pytest.raises(inkblit.ArgumentError):
        canvas.present(window, scale=-1)
    assert not whole.get_locked() and not window.get_locked()


def test_pictures_that_cannot_be_shared_are_copied_to_be_read():
    deep = pygame.image.frombuffer(RGBA[..., :3].tobytes(), (7, 5), "RGB")
    for picture in RGBA[..., :3], np.asfortranarray(OPAQUE), deep, Image.fromarray(OPAQUE):
        assert np.array_equal(shown(picture), OPAQUE)
        assert np.asarray(inkblit.Surface.copy_of(picture)).flags.writeable
        with pytest.raises(ValueError, match="copy_of|ascontiguousarray|convert_alpha"):
            inkblit.Canvas(target=picture)


def test_a_colour_key_stays_transparent():
    surface = pygame.Surface((7, 5), depth=32)
    surface.fill("#ff00ff")
    surface.set_at((1, 1), "#102030")
    surface.set_colorkey("#ff00ff")
    assert np.argwhere(shown(surface)[..., 3]).tolist() == [[1, 1]]


def test_an_indexed_pillow_image_keeps_its_indices_and_transparency():
    image = Image.fromarray(RGBA[..., 0] % 3, "P")
    image.putpalette([9, 9, 9, 1, 2, 3, 9, 9, 9])
    image.info["transparency"] = 2
    surface = inkblit.Surface.copy_of(image)
    assert np.array_equal(surface, image)
    assert list(surface.palette) == [(9, 9, 9, 255), (1, 2, 3, 255), (9, 9, 9, 0)]


def test_read_only_memory_stays_so():
    surface = inkblit.Surface.wrap(RGBA.tobytes(), size=(7, 5))
    assert np.array_equal(shown(surface), RGBA)
    assert surface.pixels.readonly and not np.asarray(surface.part((0, 0, 2, 2))).flags.writeable
    with pytest.raises(ValueError, match="read-only"):
        inkblit.Canvas(target=surface)


@pytest.mark.parametrize(
    "pixels, options",
    [
        (bytes(15), dict(size=(2, 2))),
        (bytes(64), dict(size=(2, 2), stride=4)),
        (bytes(64), dict(size=(2, 2), stride=-8)),
        (bytes(64), dict(size=(-2, 2))),
        (bytes(16), {}),
        (np.zeros((2, 2)), {}),
        (np.zeros((0, 2), np.uint8), {}),
        (np.zeros((2, 2), np.uint8), dict(format="rgba32")),
        (np.zeros((2, 2, 5), np.uint8), {}),
        (np.broadcast_to(np.zeros(4, np.uint8), (4, 4)), {}),
    ],
)
def test_memory_that_is_not_a_picture_is_refused(pixels, options):
    with pytest.raises(ValueError):
        inkblit.Surface.wrap(pixels, **options)
