"""Random scenes, drawn by the library and by the model of docs/pixel-rules.md.

SCENES=2000 in the environment runs more of each kind.
"""

import os

import inkblit
import numpy as np
import pytest
from dice import HEIGHT, TRUE_COLOR, WIDTH, Dice, Twins
from model import canvas as model
from model import shapes
from model.color import Paint

SEEDS = range(int(os.environ.get("SCENES", 60)))


class Scene:
    """The two canvases, which are given the same draws."""

    def __init__(self, seed):
        self.dice, self.twin = dice, twin = Dice(seed), Twins()
        format = "index8" if dice.one_in(2) else dice.choice(TRUE_COLOR)
        self.target = dice.picture(format, WIDTH, HEIGHT, dice.palette())
        cells = own_cells = None
        if dice.one_in(3):
            options = dict(cell_width=dice.choice([8, 5]), cell_height=dice.choice([8, 1]))
            options |= dict(ink=7, paper=1, shared_bright=dice.one_in(2))
            cells = model.Cells(WIDTH, HEIGHT, **options)
            own_cells = inkblit.Cells(WIDTH, HEIGHT, **options)
        bits = dice.choice([4, 5, 6, 6, 8])
        self.model = model.Canvas(self.target, bits, cells)
        cpu = dice.choice(["best", "best", "avx2", "sse4", "portable"])
        self.canvas = inkblit.Canvas(
            target=twin(self.target), table_bits=bits, cells=own_cells, cpu=cpu
        )
        if dice.one_in(3):
            self.model.clip = self.canvas.clip = (3, 2, dice.randint(1, 50), dice.randint(1, 30))
        if dice.one_in(3):
            self.model.camera = self.canvas.camera = dice.randint(-9, 9), dice.randint(-9, 9)

    def paint(self, **fields):
        dice, cells = self.dice, self.model.cells
        stamps = dice.stamps(cells.shared_bright) if cells else {}
        return Paint(**dice.shading(self.target) | dice.masks(self.target) | stamps | fields)

    def layer_paint(self, is_map):
        dice = self.dice
        fields = dice.placing() | (dice.transform() if dice.one_in(2) else {})
        fields |= dice.fields(5, outline=dice.color, effects=lambda: dice.effects(is_map))
        return self.paint(**fields)

    def compare(self, *drawn):
        assert_same(self.canvas.target, self.target.pixels, drawn)
        if cells := self.model.cells:
            assert_same(self.canvas.cells.mask, cells.mask, drawn)
            for place, (ink, paper, blink) in cells.colors.items():
                assert self.canvas.cells[place] == (spelt(ink), spelt(paper), blink), drawn


def spelt(color):
    return color if isinstance(color, int) else "#" + bytes(color).hex()


def assert_same(surface, expected, drawn):
    pixels = np.asarray(surface)
    for y, x, *_ in np.argwhere(pixels != expected)[:1]:
        pytest.fail(f"{pixels[y, x]} at {x}, {y} should be {expected[y, x]} after {drawn}")


def sprite(scene):
    dice, twin = scene.dice, scene.twin
    source, place, paint = dice.source(scene.target), dice.point(), scene.layer_paint(False)
    frame = dice.frame(source) if dice.one_in(2) else None
    scene.model.draw(source, *place, paint, frame)
    scene.canvas.draw(twin(source), *place, twin(paint), frame=frame)
    return place, frame, paint


def batch(scene):
    dice, twin = scene.dice, scene.twin
    source = dice.source(scene.target)
    paints = dice.some(lambda: scene.layer_paint(False), 2)
    sprites = inkblit.sprite_array(4, (0, 0, 1, 1))
    for number in range(len(sprites)):
        place, frame, chosen = dice.point(), dice.frame(source), dice.randrange(len(paints))
        bank, flip = dice.randint(-3, 9), dice.randrange(8)
        sprites[number] = *place, frame, chosen, bank, flip
        scene.model.draw(source, *place, paints[chosen], frame, bank, flip)
    scene.canvas.draw_sprites(twin(source), sprites, [twin(paint) for paint in paints])
    return sprites, paints


def tilemap(scene):
    dice, twin = scene.dice, scene.twin
    level, place, paint = dice.tilemap(scene.target), dice.point(), scene.layer_paint(True)
    scene.model.draw_tilemap(level, *place, paint)
    scene.canvas.draw(twin(level), *place, twin(paint))
    return place, paint


def outlined(shape):
    return lambda *arguments: shapes.outline(shape(*arguments))


def shape(scene):
    dice = scene.dice
    box, radius, corners = dice.rect(), dice.randint(0, 12), dice.some(dice.vertex, 6, least=3)
    verbs = {
        "draw_line": (shapes.line, *dice.point(), *dice.point()),
        "draw_points": (shapes.points, list({*dice.some(dice.point, 30)})),
        "fill_polygon": (shapes.polygon, corners),
        "draw_polygon": (shapes.polygon_outline, corners),
    }
    for name, arguments in dict(
        rect=box, ellipse=box, circle=(*dice.point(), radius), rounded_rect=(*box, radius)
    ).items():
        verbs[f"fill_{name}"] = getattr(shapes, name), *arguments
        verbs[f"draw_{name}"] = outlined(getattr(shapes, name)), *arguments
    verb = dice.choice(list(verbs))
    (pixels, *arguments), color, paint = verbs[verb], dice.color(), scene.paint()
    scene.model.fill(pixels(*arguments), color, paint)
    getattr(scene.canvas, verb)(*arguments, color, scene.twin(paint))
    return verb, arguments, color, paint


def triangle(scene):
    dice, twin = scene.dice, scene.twin
    source = dice.source(scene.target)
    height, width = source.pixels.shape[:2]
    corners = [
        (*dice.vertex(), dice.real(-2, width + 2), dice.real(-2, height + 2)) for _ in range(3)
    ]
    paint = scene.paint(wrap_x=dice.one_in(3), wrap_y=dice.one_in(3))
    scene.model.draw_triangle(source, corners, paint)
    scene.canvas.draw_mesh(twin(source), corners, paint=twin(paint))
    return corners, paint


@pytest.mark.parametrize("draw", [sprite, batch, tilemap, shape, triangle])
@pytest.mark.parametrize("seed", SEEDS)
def test_drawing(draw, seed):
    scene = Scene(f"{draw.__name__} {seed}")
    for _ in range(3):
        scene.compare(scene.target.format, *draw(scene))


@pytest.mark.parametrize("seed", SEEDS)
def test_presenting(seed):
    scene = Scene(seed)
    dice, twin = scene.dice, scene.twin
    shape(scene), sprite(scene)
    view = dice.fields(
        2,
        palette=dice.palette,
        line_palettes=lambda: dice.some(lambda: dice.palette() if dice.one_in(3) else None, 30),
        clash=lambda: True,
        tick=lambda: dice.randrange(64),
        fade=dice.rgb,
        fade_amount=dice.byte,
        scanlines=dice.byte,
    )
    width = dice.choice([WIDTH, 3 * WIDTH, dice.randint(1, 130)])
    height = dice.choice([HEIGHT, 2 * HEIGHT, 3 * HEIGHT, dice.randint(1, 100)])
    format = dice.choice(TRUE_COLOR)
    expected = scene.model.present(format, width, height, **view)
    view["palette"] = twin(view.get("palette"))
    view["line_palettes"] = [twin(palette) for palette in view.get("line_palettes", ())]
    window = inkblit.Surface(width, height, format)
    scene.canvas.present(window, width=width, height=height, **view)
    assert_same(window, expected, view)


@pytest.mark.parametrize("seed", SEEDS)
def test_collision(seed):
    dice, twin = Dice(seed), Twins()
    bodies = []
    for _ in range(2):
        source = dice.picture(dice.choice(["index8", "rgba32"]), 9, 7, dice.palette())
        fields = dice.shading(source) | dice.placing()
        fields |= dice.fields(2, angle=lambda: dice.real(0, 360))
        bodies.append((source, dice.randint(-6, 6), dice.randint(-6, 6), Paint(**fields)))
    a, b = (inkblit.Body(*map(twin, body)) for body in bodies)
    assert inkblit.collide(a, b) == model.contact(bodies, reach=50)
