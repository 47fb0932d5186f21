"""Times Canvas.draw_sprites beside pygame's Surface.blits. docs/python.md has the method."""

from __future__ import annotations

import argparse
import os
import platform
import sys
import timeit
from typing import Any, Callable

import inkblit
import numpy as np

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
import pygame  # noqa: E402

SIZE, SIDE, FRAMES, BANKS = (640, 360), 16, 16, 4


class Scene:
    """Keyed sprites of 15 colours, each with its own frame, sub-palette and flip."""

    def __init__(self, count: int) -> None:
        random = np.random.default_rng(1)
        self.colors = random.integers(1, 256, (256, 3)).tolist()
        # Discs, which are 61% opaque and have one run to a row, as suits SDL's run-length coding.
        disc = np.hypot(*np.mgrid[:SIDE, :SIDE] - 7.5) < 7.1
        self.frames = random.integers(1, 16, (FRAMES, SIDE, SIDE), np.uint8) * disc
        self.places = random.integers(-SIDE // 2, np.subtract(SIZE, SIDE // 2), (count, 2))
        self.looks = random.integers((FRAMES, BANKS, 4), size=(count, 3))


class Ours:
    def __init__(self, scene: Scene, depth: int, cpu: inkblit.types.Cpu) -> None:
        self.scene = scene
        palette = inkblit.Palette(scene.colors)
        self.canvas = inkblit.Canvas(
            *SIZE, format="index8" if depth == 8 else "bgrx32", palette=palette, fill=0, cpu=cpu
        )
        self.sheet = inkblit.Surface.wrap(scene.frames.reshape(-1, SIDE), palette=palette)
        frame, bank, flip = scene.looks.T
        self.sprites = inkblit.sprite_array(len(frame), [(0, n * SIDE, SIDE, SIDE) for n in frame])
        self.sprites["bank"], self.sprites["flip"] = 16 * bank, flip
        self.paint = inkblit.Paint(key=0)
        self.move()

    def move(self) -> None:
        self.sprites["x"], self.sprites["y"] = self.scene.places.T
        self.draw()

    def draw(self) -> None:
        self.canvas.draw_sprites(self.sheet, self.sprites, self.paint)

    def picture(self) -> Any:
        return np.asarray(self.canvas.present())[..., :3]


class Theirs:
    """Every look is baked beforehand, in the target's format."""

    def __init__(self, scene: Scene, depth: int, mode: str) -> None:
        self.colors, self.places, self.mode = scene.colors, scene.places, mode
        self.target = self.surface(SIZE, depth)
        self.target.fill(scene.colors[0])
        baked = {
            look: self.bake(scene.frames[look[0]], *look[1:])
            for look in np.ndindex(FRAMES, BANKS, 4)
        }
        self.sprites = [baked[tuple(look)] for look in scene.looks.tolist()]
        self.blits = list(zip(self.sprites, self.places.tolist()))

    def surface(self, size: tuple[int, int], depth: int) -> pygame.surface.Surface:
        surface = pygame.Surface(size, depth=depth)
        if depth == 8:
            surface.set_palette(self.colors)
        return surface

    def bake(self, frame: Any, bank: int, flip: int) -> pygame.surface.Surface:
        indexed = self.surface((SIDE, SIDE), 8)
        pygame.surfarray.blit_array(indexed, np.where(frame, frame + 16 * bank, 0).T)
        sprite = pygame.transform.flip(indexed, bool(flip & 1), bool(flip & 2))
        if self.target.get_bitsize() != 8:
            sprite = sprite.convert(self.target)
        sprite.set_colorkey(self.colors[0], pygame.RLEACCEL if self.mode == "RLE" else 0)
        return sprite.convert_alpha() if self.mode == "alpha" else sprite

    def move(self) -> None:
        self.target.blits(zip(self.sprites, zip(*self.places.T.tolist())), False)  # type: ignore

    def draw(self) -> None:
        self.target.blits(self.blits, False)

    def picture(self) -> Any:
        return pygame.surfarray.array3d(self.target).swapaxes(0, 1)


def best_times(draws: list[Callable[[], None]], rounds: int) -> list[float]:
    """In microseconds. The candidates take turns, so that noise meets them all."""
    times = [[timeit.timeit(draw, number=3) / 3 for draw in draws] for _ in range(rounds)]
    return [1e6 * min(column) for column in zip(*times)]


def row(count: int, depth: int, cpu: inkblit.types.Cpu, rounds: int) -> str:
    scene = Scene(count)
    ours = Ours(scene, depth, cpu)
    peers = [Theirs(scene, depth, mode) for mode in ["key", "RLE"] + ["alpha"] * (depth == 32)]
    for peer in peers:
        peer.move()
        if (peer.picture() != ours.picture()).any():
            sys.exit(f"pygame's picture differs, at {depth} bits with {peer.mode}")
    cells = [f"{count:,}", f"{depth}-bit"]
    for verb in "draw", "move":
        our_time, *times = best_times([getattr(each, verb) for each in (ours, *peers)], rounds)
        cells += [f"{our_time:,.0f} / {min(times):,.0f}", f"{min(times) / our_time:.1f}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--cpu", default="best", help="caps the instruction set, such as avx2")
    args = parser.parse_args()
    pygame.display.set_mode((1, 1), depth=32)
    sdl = ".".join(map(str, pygame.get_sdl_version()))
    print(f"Python {platform.python_version()}, pygame {pygame.version.ver}, SDL {sdl}\n")
    print("| Sprites | Target | Still, µs | Ratio | Moving, µs | Ratio |")
    print("|--:|---|--:|--:|--:|--:|")
    for count in 10_000, 1000, 100:
        for depth in 8, 32:
            print(row(count, depth, args.cpu, args.rounds))


if __name__ == "__main__":
    main()
