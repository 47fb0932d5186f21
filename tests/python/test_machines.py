"""Converting, checking and packing, and the machines' own bytes."""

import inkblit
import numpy as np
import pytest

GRADIENT = np.dstack([*np.mgrid[:256:8, :256:8], np.full((32, 32), 99)]).astype(np.uint8)


def rgb(picture):
    canvas = inkblit.Canvas(*picture.size)
    canvas.draw(picture)
    return np.asarray(canvas.target)[..., :3]


@pytest.mark.parametrize(
    "console", [name for name in inkblit.types.Machine.__args__ if name != "zx"]
)
def test_what_is_converted_packs_and_renders(console):
    picture = inkblit.convert(GRADIENT, console, fit="none", dither="none")
    assert inkblit.check(picture, console, pack={}).legal
    graphics = inkblit.pack(picture, console)
    assert graphics.info.machine == console and np.array_equal(rgb(graphics.render()), rgb(picture))
    assert inkblit.describe_machine(console).colors == graphics.info.colors


def test_converting_to_a_palette():
    palette = inkblit.convert_palette([GRADIENT, GRADIENT[::2]], colors=5)
    picture = inkblit.convert(GRADIENT, palette=palette, width=16, allowed=[1, 3])
    assert len(palette) == 5 and picture.palette == palette and picture.size == (16, 16)
    assert set(np.asarray(picture).flat) == {1, 3}


def test_an_illegal_picture_has_offences_and_is_not_packed():
    report = inkblit.check(GRADIENT, "gb")
    first = report.offences[0]
    assert not report.legal and first.kind == "area_colors" and first.area == (0, 0, 8, 8)
    canvas = inkblit.Canvas(96, 96)
    canvas.draw_report(report, 3)
    assert np.asarray(canvas.target).any()
    with pytest.raises(inkblit.DataError, match=first.message):
        inkblit.pack(GRADIENT, "gb")


def test_maps_that_are_packed_together_share_their_tiles():
    a, b = (inkblit.Surface.wrap(np.eye(8, k=k, dtype=np.uint8), palette="zx") for k in (0, 3))
    first, second = inkblit.pack_together(
        [a, b], "md", priority=[None, np.full((8, 8, 4), 255, "u1")]
    )
    assert first.part("tiles") == second.part("tiles")
    assert first.cell(0, 0).tile != second.cell(0, 0).tile and second.cell(0, 0).priority


def test_graphics_are_edited_in_place():
    graphics = inkblit.Graphics("md", tiles=bytes(64), palette=bytes(32), columns=2, rows=1)
    graphics.part("tiles")[32] = 0x10
    graphics.set_texel(1, 1, 0, 2)
    graphics.set_cell(1, 0, (1, 0, inkblit.Flip.X))
    graphics.set_color(1, "#f00")
    assert graphics.part("tiles")[32] == 0x12 and graphics.texel(1, 0, 0) == 1
    canvas = inkblit.Canvas(16, 8)
    canvas.draw(graphics)
    assert canvas.target.color_at(15, 0) == graphics.color(1) == (255, 0, 0, 255)


def test_a_nes_screen(root):
    screen = inkblit.NesScreen.load(root / "examples/editor/castle.nam")
    still = np.asarray(screen.render())
    screen.save("copy.nam")
    parts = {part: screen.part(part) for part in ("chr", "nametables", "palette")}
    for same in inkblit.NesScreen.load("copy.nam"), inkblit.NesScreen(**parts):
        assert np.array_equal(same.render(), still)
    assert screen.encode("chr") == screen.part("chr")
    with pytest.raises(inkblit.Error):
        screen.encode("nam")
    assert np.array_equal(inkblit.convert_nes(still).render(), still)
    screen.set_registers(scroll_x=8)
    assert np.array_equal(screen.render(np.zeros_like(still)), np.roll(still, -8, axis=1))
    assert screen.pick(0, 17)[2:4] == (1, 2) and screen.pick(0, 0, "sprites") is None


def test_a_spectrum_canvas_is_captured_as_it_is_presented():
    canvas = inkblit.Canvas.spectrum()
    canvas.fill_circle(50, 50, 20, 2, ink=2, paper=5)
    shown = canvas.present(clash=True)
    screen = inkblit.ZxScreen.load(
        canvas.capture_zx().on_tape(name="sun").encode("tap"), format="tap"
    )
    assert len(screen.data) == 6912 and screen.layout == "standard"
    assert np.array_equal(screen.render(), shown)
    assert np.array_equal(rgb(inkblit.convert(shown, "zx")), rgb(shown))
    other = inkblit.Canvas.spectrum()
    other.draw_zx(inkblit.check(shown, "zx").zx)
    assert np.array_equal(other.present(clash=True), shown)
    other.cells[0, 0] = 1, 6
    assert other.cells[0, 0] == (1, 6, False) and other.cells.columns == 32


def test_spectrum_sprites():
    sheet = inkblit.Surface.wrap(np.eye(8, dtype=np.uint8), palette=["#00000000", "#d70000"])
    sprites = inkblit.ZxSprites(sheet)
    assert len(sprites) == 1 and list(sprites.encode()) == [0x80 >> row for row in range(8)]
    assert len(sprites.encode("masked", shifts=2)) == 64
    canvas = inkblit.Canvas.spectrum()
    canvas.draw_zx_sprite(sprites, 0, 8, 8)
    assert canvas.cells[1, 1].ink == 2
