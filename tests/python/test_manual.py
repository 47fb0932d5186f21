"""The code of docs/python.md, the examples and the benchmark."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import inkblit
import numpy as np


def run(*command):
    return subprocess.run([sys.executable, *command], capture_output=True, text=True)


def test_the_manuals_code_runs(root, art):
    shutil.copy(root / "examples/homebrew/nes/hero.png", ".")
    shutil.copy(art / "sky.png", ".")
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    result = run("-W", "error::UserWarning", "-c", "\n".join(blocks))
    assert result.returncode == 0, result.stderr
    assert inkblit.load("frame.png").size == (224, 160)
    assert "sky_tiles" in Path("sky_tiles.c").read_text()


def test_the_game_goes_from_night_to_morning(root):
    def play(frames):
        result = run(root / "examples/python/fireflies.py", "--frames", frames, "--save", "end.bmp")
        assert result.returncode == 0, result.stderr
        caught = int(re.search(r"Caught (\d+)", result.stdout)[1])
        return caught, np.asarray(inkblit.load("end.bmp"))[..., :3].mean()

    (few, dark), (many, light) = play("1"), play("1500")
    assert few < 20 and many >= 250 and light > 2 * dark


def test_the_asset_script_packs_what_it_previews(root, art):
    script, legal = (
        root / "examples/python/pack_assets.py",
        root / "examples/homebrew/nes/level.png",
    )
    noise = np.random.default_rng(1).integers(256, size=(24, 24, 3), dtype=np.uint8)
    inkblit.Surface.copy_of(noise).save("noise.png")
    result = run(script, "gb", "out", legal, "noise.png")
    assert result.returncode == 0, result.stderr
    assert "noise.png: converting" in result.stderr
    parts = {
        part: Path(f"out/noise_{part}.bin").read_bytes() for part in ("tiles", "map", "palette")
    }
    preview = inkblit.load("out/noise_preview.png")
    shown = inkblit.Graphics("gb", columns=preview.width // 8, **parts).render()
    assert np.array_equal(shown, preview) and np.asarray(shown).any()

    result = run(script, "gb", "none", legal, "missing.png")
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert not Path("none").exists()


def test_the_benchmarks_pictures_agree(root):
    result = run(root / "bench/python.py", "--rounds", "1")
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("-bit |") == 6
