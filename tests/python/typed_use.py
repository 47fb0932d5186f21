"""For mypy alone. It must accept each line, but for those that it is told to ignore."""

from pathlib import Path

import inkblit
import numpy as np
import pygame

canvas = inkblit.Canvas(8, 8, palette=["#000", (1, 2, 3)])
hero = inkblit.load(Path("hero.png"))
canvas.draw(hero, 0, 0, flash="#fff" if hero.width else None, frame=pygame.Rect(0, 0, 4, 4))
canvas.draw(np.zeros((2, 2), np.uint8), swaps={1: "#f00"}, effects={"line_scroll": [(1, 0)]})
window: pygame.surface.Surface = canvas.present(pygame.Surface((8, 8)))
picture: inkblit.Surface = canvas.present(scale=2)
names: list[str] = [layer.name for layer in inkblit.Tiled("level.tmx").info.layers]

canvas.draw(hero, 0, 0, ligth="#fff")  # type: ignore[call-arg]
canvas.draw(hero, 0, 0, blend="screen")  # type: ignore[arg-type]
canvas.draw(hero, 0, 0, opacity=0.5)  # type: ignore[arg-type]
canvas.draw("hero.png")  # type: ignore[arg-type]
inkblit.pack(hero, "amiga")  # type: ignore[arg-type]
