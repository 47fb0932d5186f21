"""A pygame game: catch fireflies to light up the night.

Left and Right run, Space jumps and Escape quits. It plays itself until you press a key.
"""

from __future__ import annotations

import argparse
import itertools
from pathlib import Path

import inkblit
import numpy as np
import pygame

ART = Path(__file__).resolve().parent.parent / "tutorial"
WIDTH, HEIGHT, FRAME_MS = 256, 144, 20
COUNT, GOAL = 900, 250
NIGHT, DAWN = np.array([50, 60, 130]), np.array([255, 225, 205])


class Hero:
    def __init__(self, level: inkblit.Tiled) -> None:
        self.level = level
        self.sprite = inkblit.Aseprite(ART / "hero.aseprite")
        self.start = level.find_object("start").bounds[:2]
        self.box = pygame.Rect(self.start, (12, 16))
        self.fall = 0  # in quarters of a pixel for each frame
        self.facing, self.pose = 1, "idle"

    def step(self, dx: int, dy: int) -> bool:
        blocked = self.level.touch("ground", self.box.move(dx, dy), "solid")
        if not blocked:
            self.box.move_ip(dx, dy)
        return not blocked

    def update(self, way: int, jump: bool) -> None:
        self.step(2 * way, 0)
        self.box.x = min(max(self.box.x, 0), self.level.info.bounds.width - self.box.width)
        self.fall += 2
        down = 1 if self.fall >= 0 else -1
        free = all(self.step(0, down) for _ in range(max(abs(self.fall) // 4, 1)))
        landed = not free and down > 0
        if not free:
            self.fall = -26 if landed and jump else 0
        if self.box.y > HEIGHT:
            self.box.topleft = self.start
        self.facing = way or self.facing
        self.pose = "jump" if not landed else "run" if way else "idle"


class Swarm:
    """NumPy moves the fireflies, and one call draws them all."""

    def __init__(self, level_width: int) -> None:
        random = np.random.default_rng(1)
        self.homes = random.uniform((0, 24), (level_width, 108), (COUNT, 2))
        self.phases = random.uniform(0, 2 * np.pi, (COUNT, 2))
        self.sprites = inkblit.sprite_array(COUNT, frame=(0, 0, 7, 7))
        # The glow is an array of grey and alpha, and each paint is a step of its flicker.
        falloff = np.exp(-np.hypot(*np.mgrid[-3:4, -3:4]) * 1.1)
        self.glow = inkblit.Surface.wrap(
            (np.dstack([falloff**0, falloff]) * 255).astype(np.uint8)
        )
        self.paints = [
            inkblit.Paint(light="#e0ff60", blend="add", opacity=opacity)
            for opacity in range(45, 256, 30)
        ]

    def update(self, time: int, net: pygame.Rect) -> None:
        x, y = (self.homes + 9 * np.sin(self.phases + time / np.array([900, 610]))).T
        self.sprites["x"], self.sprites["y"] = x - 3, y - 3
        self.sprites["paint"] = 4 + 3.9 * np.sin(7 * self.phases[:, 0] + time / 300)
        free = (x < net.left) | (x > net.right) | (y < net.top) | (y > net.bottom)
        self.homes, self.phases = self.homes[free], self.phases[free]
        self.sprites = self.sprites[free]


class Game:
    def __init__(self) -> None:
        self.canvas = inkblit.Canvas(WIDTH, HEIGHT)
        self.font = inkblit.Font.load(ART / "font.png", proportional=True)
        self.level = inkblit.Tiled(ART / "level.tmx")
        self.level.show_layer("coins", False)
        self.hero = Hero(self.level)
        self.swarm = Swarm(self.level.info.bounds.width)
        self.time = self.won_at = 0

    @property
    def caught(self) -> int:
        return COUNT - len(self.swarm.sprites)

    def update(self, way: int, jump: bool) -> None:
        self.time += FRAME_MS
        self.hero.update(way, jump)
        self.swarm.update(self.time, self.hero.box)
        if self.caught >= GOAL and not self.won_at:
            self.won_at = self.time

    def draw(self) -> None:
        canvas, hero, swarm = self.canvas, self.hero, self.swarm
        last = self.level.info.bounds.width - WIDTH
        canvas.camera = min(max(hero.box.x - WIDTH // 2, 0), last), 0
        light = NIGHT + (DAWN - NIGHT) * min(self.caught, GOAL) // GOAL
        canvas.draw_tiled(self.level, time=self.time, paint=inkblit.Paint(light=light.tolist()))
        flip = inkblit.Flip.X if hero.facing < 0 else 0
        canvas.draw_animated(hero.sprite, hero.pose, self.time, *hero.box.topleft, flip=flip)
        canvas.draw_sprites(swarm.glow, swarm.sprites, swarm.paints)

        canvas.camera = 0, 0
        score = f"FIREFLIES [#e0ff60]{self.caught}[] OF {GOAL}"
        canvas.draw_text(score, 6, 6, font=self.font, outline="#221a33", markup=True)
        if self.won_at:
            letters = (self.time - self.won_at) // 60
            canvas.draw_text(
                "GOOD MORNING!",
                WIDTH // 2,
                36,
                font=self.font,
                outline="#221a33",
                align="center",
                reveal=letters,
            )

    def show(self, window: pygame.surface.Surface) -> None:
        x, y, width, height = self.canvas.fit(window.get_size(), pixel_aspect=1)
        self.canvas.present(window, x=x, y=y, width=width, height=height, border="#000")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, help="run this many at full speed, and stop")
    parser.add_argument("--save", type=Path, help="a picture of the window at the end")
    args = parser.parse_args()

    pygame.display.init()
    pygame.display.set_caption("Fireflies")
    pygame.display.set_mode((3 * WIDTH, 3 * HEIGHT), pygame.RESIZABLE, depth=32)
    game, clock, playing = Game(), pygame.time.Clock(), False
    for frame in itertools.islice(itertools.count(), args.frames):
        events = {event.type for event in pygame.event.get()}
        keys = pygame.key.get_pressed()
        if pygame.QUIT in events or keys[pygame.K_ESCAPE]:
            break
        playing |= pygame.KEYDOWN in events
        if playing:
            game.update(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_SPACE])
        else:
            game.update(1 if frame % 800 < 400 else -1, jump=True)
        game.draw()
        game.show(pygame.display.get_surface())
        pygame.display.flip()
        clock.tick(0 if args.frames else 1000 // FRAME_MS)
    if args.save:
        inkblit.Surface.wrap(pygame.display.get_surface()).save(args.save)
    print(f"Caught {game.caught} fireflies")


if __name__ == "__main__":
    main()
