"""Bad input is an exception that says what was wrong, and what is lost is a warning."""

import warnings
from pathlib import Path

import inkblit
import numpy as np
import pytest

NOISE = np.random.default_rng(1).integers(256, size=(40, 40, 3), dtype=np.uint8)
DOT = np.ones((8, 8), np.uint8)


@pytest.mark.parametrize(
    "options, error, message",
    [
        (dict(ligth="#fff"), TypeError, "'ligth' is not one of the options"),
        (dict(light="red"), ValueError, "light: 'red' is not a colour"),
        (dict(light=0xFF8000), ValueError, "light: a number is an index"),
        (dict(light="#ff000080"), ValueError, "translucent"),
        (dict(light=(0, 0, 256)), ValueError, "256 is not from 0 to 255"),
        (dict(opacity=0.5), TypeError, "opacity: 'float'"),
        (dict(opacity=256), ValueError, "opacity: 256 is not from 0 to 255"),
        (dict(blend="screen"), ValueError, "not one of over, add"),
        (dict(x=2**31), ValueError, "x: 2147483648 is not from"),
        (dict(frame=(1, 2)), ValueError, r"frame: expected \(x, y, width, height\)"),
        (dict(pattern=b"1234"), ValueError, "pattern: it needs 8 entries, not 4"),
        (dict(blend_table=bytes(256)), ValueError, "needs 65536 entries"),
        (dict(keys=np.array([300])), ValueError, "keys: 300 is not from"),
        (dict(palette="nope"), inkblit.ArgumentError, "nope"),
        (dict(stencil="mask.png"), TypeError, "stencil: expected a Surface"),
        (dict(angle=float("nan")), inkblit.ArgumentError, "finite"),
        (
            dict(effects={"line_scroll": [(0, 0)], "line_lights": [1, 2]}),
            ValueError,
            "needs 1 entries",
        ),
        (dict(paint=7), TypeError, "paint: expected a Paint"),
        (dict(effects=7), TypeError, "effects: expected a dict"),
    ],
)
def test_a_bad_draw_raises_and_leaves_the_canvas_as_it_was(options, error, message):
    canvas = inkblit.Canvas(8, 8, palette="vga")
    with pytest.raises(error, match=message):
        canvas.draw(DOT, **options)
    assert not np.asarray(canvas.target).any()
    canvas.draw(DOT)


@pytest.mark.parametrize(
    "sprites, message",
    [
        (np.array([[0.5, 1]]), "use astype"),
        (np.array([[2**32, 1]]), "does not fit"),
        (np.array([1, 2]), "shape"),
        (np.zeros(1, [("x", "i4")]), "sprite_array"),
        ([inkblit.Sprite(0, 0, paint=3)], "paint"),
    ],
)
def test_a_bad_batch(sprites, message):
    with pytest.raises((TypeError, ValueError), match=message):
        inkblit.Canvas(8, 8, palette="vga").draw_sprites(DOT, sprites)


def test_lengths_cannot_be_overstated():
    tiles = inkblit.Tileset(DOT)
    with pytest.raises(TypeError, match="rows"):
        inkblit.Tilemap(tiles, [[0]], rows=1000)
    with pytest.raises(ValueError, match="one length"):
        inkblit.Tilemap(tiles, [[0, 0], [0]])
    with pytest.raises(ValueError, match="each picture"):
        inkblit.pack_together([DOT, DOT], "md", priority=[DOT])


def test_a_bare_status_names_the_call():
    with pytest.raises(inkblit.ArgumentError, match=r"ink_tilemap_set\(column=5, row=0\)"):
        inkblit.Tilemap(inkblit.Tileset(DOT), [[0]])[5, 0] = 0


def test_a_failed_recording_leaves_no_error_for_the_next_draw():
    canvas = inkblit.Canvas(8, 8)
    with pytest.raises(inkblit.ArgumentError):
        inkblit.Animation().record(canvas, 20, fade_amount=999)
    canvas.clear()


def test_files_fail_with_the_librarys_message():
    with pytest.raises(inkblit.FileError, match="猫.png"):
        inkblit.load(Path("猫.png"))
    Path("cut.png").write_bytes(inkblit.Surface.copy_of(NOISE).encode("png")[:200])
    with pytest.raises(inkblit.DataError, match="cut.png"):
        inkblit.load("cut.png")
    with pytest.raises(inkblit.Error):
        inkblit.load(b"")
    with pytest.raises(ValueError, match="null"):
        inkblit.load("cut.png\0")
    with pytest.raises(inkblit.LimitError):
        inkblit.Surface(32768, 32768)


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(inkblit.InkblitWarning, match="256") as caught:
        inkblit.Surface.copy_of(NOISE).save("noise.gif")
    assert caught[0].filename == __file__


def test_warnings_can_be_heard_or_raised():
    heard = []
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        inkblit.convert(NOISE, "zx", dither="none", warn=heard.append)
        with pytest.raises(inkblit.InkblitWarning):
            inkblit.build_palette(NOISE, colors=4)
    assert "40x40" in heard[0]


def test_an_exception_in_a_callback_cancels_the_call():
    fractions = []

    def progress(done):
        fractions.append(done)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        inkblit.convert(NOISE, colors=4, progress=progress)
    assert len(fractions) == 1
