"""The verbs: masks, outlines, colour clash and presenting."""

from dataclasses import replace

import numpy as np

from . import place, shapes
from .color import CHANNELS, Paint, Picture, is_index, mix, shade, stored_colors, stored_indices

INK, EXEMPT = 1, 2


def as_source(color):
    """A shape's colour, as a picture of one texel."""
    if is_index(color):
        return Picture("index8", np.array([[color]]))
    return Picture("rgba32", np.array([[[*color, 255]]]))


class Cells:
    def __init__(self, width, height, cell_width, cell_height, ink, paper, shared_bright):
        self.mask = np.zeros((height, width), np.uint8)
        self.owners = [
            (x // cell_width, y // cell_height) for y in range(height) for x in range(width)
        ]
        self.colors = dict.fromkeys(self.owners, (ink, paper, False))
        self.shared_bright = shared_bright

    def edit_mask(self, where, role, tone):
        mask = self.mask
        edited = {
            "ink": INK,
            "paper": 0,
            "tone": (tone >= 128) * INK,
            "xor": mask ^ INK,
            "exempt": mask | EXEMPT,
        }[role]
        mask[:] = np.where(where, edited, mask)

    def stamp(self, where, paint):
        for cell in {self.owners[pixel] for pixel in np.flatnonzero(where)}:
            ink, paper, blink = (
                old if new is None else new
                for old, new in zip(self.colors[cell], (paint.ink, paint.paper, paint.blink))
            )
            if self.shared_bright:
                bright = (paper if paint.ink is None else ink) & 8
                ink, paper = ink & 7 | bright, paper & 7 | bright
            self.colors[cell] = ink, paper, blink


class Canvas:
    def __init__(self, target, table_bits=6, cells=None):
        self.target, self.table_bits, self.cells = target, table_bits, cells
        height, width = target.pixels.shape[:2]
        self.xs, self.ys = np.meshgrid(np.arange(width), np.arange(height))
        self.clip = (0, 0, width, height)
        self.camera = (0, 0)

    def draw(self, source, x, y, paint, frame=None, bank=0, flip=0):
        self.draw_picture(source, place.sprite(source, frame, paint, bank, flip), x, y, paint)

    def draw_tilemap(self, tilemap, x, y, paint):
        paint = replace(
            paint, wrap_x=paint.wrap_x or tilemap.wrap_x, wrap_y=paint.wrap_y or tilemap.wrap_y
        )
        self.draw_picture(tilemap.sheet, tilemap.layer(paint), x, y, paint)

    def draw_picture(self, source, layer, x, y, paint):
        def shown(xs, ys):
            return place.sample(layer, x - self.camera[0], y - self.camera[1], xs, ys, paint)

        allowed = self.allowed(paint)
        self.put(source, shown(self.xs, self.ys), paint, allowed)
        if paint.outline is None:
            return
        for own, where in self.paints(paint):

            def drawn(xs, ys):
                return covered(source, shown(xs, ys), own, self.target)

            edge = ~drawn(self.xs, self.ys) & np.any(shapes.sides(drawn, self.xs, self.ys), axis=0)
            plain = Paint(
                opacity=paint.opacity,
                blend=paint.blend,
                blend_table=paint.blend_table,
                role=second_role(paint),
            )
            self.put_color(paint.outline, edge & where, plain, allowed)

    def fill(self, shape, color, paint):
        xs, ys = place.in_mosaic(self.xs, self.ys, paint)
        self.put_color(
            color, shape(xs + self.camera[0], ys + self.camera[1]), paint, self.allowed(paint)
        )

    def draw_triangle(self, source, triangle, paint):
        xs, ys = place.in_mosaic(self.xs, self.ys, paint)
        xs, ys = xs + self.camera[0], ys + self.camera[1]
        inside = shapes.polygon(triangle)(xs, ys)
        if not inside.any():
            return
        texture = place.cut(source)
        texels = texture.at(
            *shapes.texture_coordinates(triangle, texture.size, xs, ys), paint.wrap_x, paint.wrap_y
        )
        texels.present &= inside
        self.put(source, texels, paint, self.allowed(paint))

    def allowed(self, paint):
        """The pixels that the stencil lets through."""
        if paint.stencil is None:
            return np.full(self.xs.shape, True)
        found = place.cut(paint.stencil).at(self.xs, self.ys)
        values = np.where(found.present, found.stored, 0)
        passes = np.isin(values, paint.stencil_indices) if paint.stencil_indices else values != 0
        return passes != paint.stencil_inverted

    def put_color(self, color, where, paint, allowed):
        source = as_source(color)
        texels = place.cut(source).at(self.xs, self.ys, True, True)
        self.put(source, replace(texels, present=where), paint, allowed)

    def paints(self, paint):
        """What the lines' lights and the pattern make of a paint, and the pixels of each."""
        rows = np.array(list(paint.pattern or b"\xff" * 8))
        bits = rows[self.ys % 8] >> (7 - self.xs % 8) & 1 == 1
        lights = list(paint.effects.get("line_lights", ()))
        lights += [None] * (len(self.ys) - len(lights))
        for light in set(lights):
            lit = paint if light is None else replace(paint, light=light)
            lines = np.array([each == light for each in lights])[self.ys]
            yield lit, lines & bits
            if paint.pattern_color is not None:
                yield replace(
                    lit, flash=paint.pattern_color, role=second_role(paint)
                ), lines & ~bits

    def put(self, source, texels, paint, allowed):
        inside = texels.present & shapes.rect(*self.clip)(self.xs, self.ys)
        for own, where in self.paints(paint):
            self.store(source, texels, own, inside & allowed & where)
        if self.cells:
            self.cells.stamp(inside, paint)

    def store(self, source, texels, paint, where):
        target = self.target
        shaded = shade(source, texels.stored, texels.banks, paint, target)
        where = where & (shaded.coverage > 0)
        if target.indexed:
            result = stored_indices(shaded, source, paint, target, self.table_bits)
            where &= result >= 0
        else:
            result = stored_colors(shaded, paint, target)
        target.pixels[where] = result[where]
        if self.cells:
            self.cells.edit_mask(where & (shaded.coverage >= 128), paint.role, shaded.tone)

    def true_colors(self, palette, line_palettes, clash, tick):
        """Steps 1 and 2 of presenting."""
        target, lines = self.target, []
        for y, stored in enumerate(target.pixels):
            own = line_palettes[y] if y < len(line_palettes) else None
            chosen = own or palette or target.palette
            entries = chosen and chosen.entries(tick)
            line = entries[stored] if target.indexed else target.rgba(stored)
            for x, bits in enumerate(self.cells.mask[y] if clash and self.cells else ()):
                ink, paper, blink = self.cells.colors[self.cells.owners[y * len(stored) + x]]
                color = ink if bool(bits & INK) != bool(blink and tick & 16) else paper
                if not bits & EXEMPT:
                    line[x] = entries[color] if is_index(color) else (*color, 255)
            lines.append(line)
        return np.array(lines)

    def present(
        self,
        format,
        width,
        height,
        palette=None,
        line_palettes=(),
        clash=False,
        tick=0,
        fade=(0, 0, 0),
        fade_amount=0,
        scanlines=0,
    ):
        picture = self.true_colors(palette, line_palettes, clash, tick)
        picture[..., :3] = mix(picture[..., :3], np.array(fade), fade_amount)
        n, m = len(picture), height
        picture = stretch(stretch(picture.swapaxes(0, 1), width).swapaxes(0, 1), height)
        if m >= 2 * n:
            # In units of which a row has 2n, and a line 2m.
            lower = (np.arange(2 * n * m) % (2 * m) >= m).reshape(m, 2 * n).sum(-1)
            amounts = (scanlines * lower + n) // (2 * n)
            picture[..., :3] = mix(picture[..., :3], 0, amounts[:, None, None])
        if "x32" in format:
            picture[..., 3] = 255
        return picture[..., CHANNELS[format]]


def second_role(paint):
    return "paper" if paint.role == "ink" else paint.role


def stretch(rows, m):
    n, i = len(rows), np.arange(m)
    if m < n:
        return rows[(2 * i + 1) * n // (2 * m)]
    first = i * n // m
    beyond = np.maximum(0, (i + 1) * n - (first + 1) * m)
    return mix(
        rows[first],
        rows[np.minimum(first + 1, n - 1)],
        ((beyond * 255 + n // 2) // n)[:, None, None],
    )


def covered(source, texels, paint, target):
    return texels.present & (shade(source, texels.stored, texels.banks, paint, target).coverage > 0)


def contact(bodies, reach):
    """The first pixel within `reach` of 0, 0 that each (source, x, y, paint) covers, or None."""
    xs, ys = np.meshgrid(np.arange(-reach, reach), np.arange(-reach, reach))
    nowhere = Picture("rgba32", None)
    both = np.all(
        [
            covered(
                source,
                place.sample(place.sprite(source, None, paint), x, y, xs, ys, paint),
                paint,
                nowhere,
            )
            for source, x, y, paint in bodies
        ],
        axis=0,
    )
    return (xs[both][0], ys[both][0]) if both.any() else None
