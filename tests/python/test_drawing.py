"""The canvas's own conveniences. test_pixel_rules.py covers what the paints do."""

import inkblit
import numpy as np
import pygame
import pytest

SHEET = np.arange(1, 65, dtype=np.uint8).reshape(8, 8)


def drawn(verb, *arguments, **options):
    canvas = inkblit.Canvas(24, 24, palette="vga")
    getattr(canvas, verb)(*arguments, **options)
    assert np.asarray(canvas.target).any()
    return np.asarray(canvas.target).tolist()


@pytest.mark.parametrize(
    "color",
    [
        "#f80",
        "#FF8800",
        "#ff8800ff",
        (255, 136, 0),
        [255, 136, 0, 255],
        pygame.Color("#ff8800"),
        np.array([255, 136, 0]),
        1,
        np.uint8(1),
    ],
)
def test_the_spellings_of_a_colour(color):
    canvas = inkblit.Canvas(1, 1, format="rgba32", palette=["#000", "#f80"])
    canvas.clear(color)
    assert canvas.target.color_at(0, 0) == (255, 136, 0, 255)


def test_keywords_go_on_top_of_a_paint():
    paint = inkblit.Paint(bank=3, flip=inkblit.Flip.X)
    assert drawn("draw", SHEET, 0, 0, paint, bank=5) == drawn("draw", SHEET[:, ::-1] + 5)
    assert drawn("draw", SHEET, 0, 0, paint, bank=None, flip=None) == drawn("draw", SHEET)
    assert drawn("draw", SHEET, swaps={1: 9}) == drawn("draw", np.where(SHEET == 1, 9, SHEET))


def test_a_pattern_may_be_a_level():
    assert np.count_nonzero(drawn("fill_rect", 0, 0, 8, 8, 1, pattern=13)) == 13


def test_every_form_of_a_batch_draws_the_same():
    places, frames = [(1, 2), (-2, 9), (20, 20)], [(0, 0, 4, 4), (4, 0, 4, 4), (2, 2, 3, 5)]
    canvas = inkblit.Canvas(24, 24, palette="vga")
    for place, frame in zip(places, frames):
        canvas.draw(SHEET, *place, frame=frame, bank=2)
    records = inkblit.sprite_array(3, frames)
    records["x"], records["y"] = np.transpose(places)
    for sprites, frame in [
        (places, frames),
        (np.array(places), np.array(frames)),
        (records, None),
        (np.repeat(records, 2)[::2], None),
        ([inkblit.Sprite(*place, frame) for place, frame in zip(places, frames)], None),
    ]:
        batch = drawn("draw_sprites", SHEET, sprites, frame=frame, bank=2)
        assert np.array_equal(batch, canvas.target)
    assert drawn("draw_sprites", SHEET, [(3, 4)]) == drawn("draw", SHEET, 3, 4)


@pytest.mark.parametrize(
    "empty", [[], np.zeros((0, 2), int), inkblit.sprite_array(0, (0, 0, 1, 1))]
)
def test_an_empty_batch_draws_nothing(empty):
    canvas = inkblit.Canvas(4, 4, palette="vga")
    canvas.draw_sprites(SHEET, empty)
    assert not np.asarray(canvas.target).any()


@pytest.mark.parametrize("dtype", ["i4", "i8", "u1", ">i4"])
def test_points_and_vertices_come_from_any_array(dtype):
    corners = [(1, 1), (20, 3), (7, 18)]
    for verb in "draw_points", "fill_polygon":
        assert drawn(verb, np.array(corners, dtype), 5) == drawn(verb, corners, 5)


def test_a_map_comes_from_lists_or_an_array():
    tiles = inkblit.Tileset(SHEET, 4)
    level = inkblit.Tilemap(tiles, np.array([[3, -1], [0, 1]]))
    assert drawn("draw", level) == drawn("draw", inkblit.Tilemap(tiles, [[3, None], [(0,), 1]]))
    assert (level.columns, level.rows, level[1, 0], level[0, 0]) == (2, 2, None, (3, 0, 0))
    level[0, 0], level[0, 1], level[1, 1] = (2, 7, inkblit.Flip.Y), None, None
    assert drawn("draw", level) == drawn("draw_tile", tiles, 2, 0, 0, bank=7, flip=2)
    tiles.replace(2, np.ones((4, 4), np.uint8))
    tiles.set_flags(2, 4)
    level.set_flags(0, 0, 1)
    assert drawn("draw", level) == drawn("fill_rect", 0, 0, 4, 4, 8) and level.flags(0, 0) == 5


def test_text_takes_a_style_and_a_paint():
    box = inkblit.measure_text("aa bb", width=20, align="right", outline=2)
    pixels = np.array(
        drawn("draw_text", "aa bb", 1, 1, 7, width=20, align="right", outline=2, bank=1)
    )
    assert box.height == 18 and set(pixels.flat) == {0, 3, 8} and pixels[12].any()
    assert drawn("draw_text", "ab", 0, 0, 7, reveal=1) == drawn("draw_text", "a", 0, 0, 7)
    font = inkblit.Font(bits=b"\xff" * 8, characters="é")
    assert drawn("draw_text", "é", 0, 0, 7, font=font) == drawn("fill_rect", 0, 0, 8, 8, 7)


def test_panels_and_flood_fill():
    panel = np.array(drawn("draw_panel", SHEET, (2, 2, 4, 4), (0, 0, 24, 24)))
    assert np.array_equal(panel[-2:, -2:], SHEET[-2:, -2:])
    canvas = inkblit.Canvas(9, 9, palette="vga")
    canvas.draw_rect(0, 0, 5, 5, 1)
    canvas.flood_fill(2, 2, 6)
    assert (np.asarray(canvas.target) == 6).sum() == 9


def test_a_floor_shows_a_point_where_it_is_projected():
    camera = dict(width=24, horizon=4, x=4, y=12, altitude=6)
    lines = inkblit.floor_lines(24, **camera)
    x, y, zoom = inkblit.floor_project(3.5, 4.5, **camera)
    assert (
        zoom > 0 and drawn("draw", SHEET, effects={"line_transforms": lines})[int(y)][int(x)] == 36
    )


def test_fitting_a_window():
    canvas = inkblit.Canvas(10, 10)
    assert canvas.fit((35, 50)) == (2, 10, 30, 30) and canvas.fit((35, 50), 1)[2:] == (35, 35)
    assert canvas.from_window(8, 13, x=2, y=10, scale=3) == (2, 1)
    assert canvas.from_window(0, 0, x=2, y=10, scale=3) is None
    framed = canvas.present(scale=2, x=3, y=1, border="#00f")
    assert framed.size == (26, 22) and framed.color_at(25, 21) == (0, 0, 255, 255)


def test_a_palette_is_a_shared_sequence():
    palette = inkblit.Palette(["#000", "#204060"])
    canvas = inkblit.Canvas(1, 1, palette=palette, fill=1)
    assert canvas.target.palette == palette != inkblit.Palette(palette)
    palette[-1], palette[2] = "#804020", "#ffffff80"
    assert canvas.present().color_at(0, 0) == palette[1] == (128, 64, 32, 255) and len(palette) == 3
    with pytest.raises(IndexError):
        palette[3]
    assert palette.nearest("#fff") == 1
    assert palette.multiplied("#f00")[1] == (128, 0, 0, 255) == palette.added("#800000")[0]
    assert palette.brightened(255)[0] == palette.mixed(["#fff"], 255)[0] == (255,) * 4
    palette.cycles = [(0, 2, 1)]
    assert palette.rotated(1)[0] == palette[1] and palette.cycles == [(0, 2, 1)]
    assert all(len(inkblit.Palette(name)) > 1 for name in inkblit.Palette.names())
