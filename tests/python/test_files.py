"""Loading and saving: pictures, animations, sprites, atlases and Tiled maps."""

import json
from pathlib import Path

import inkblit
import numpy as np
import pytest
from PIL import Image

RAMP = np.arange(64, dtype=np.uint8).reshape(8, 8)


def drawn(verb, *arguments, **options):
    canvas = inkblit.Canvas(256, 144)
    getattr(canvas, verb)(*arguments, **options)
    assert np.asarray(canvas.target).any()
    return canvas.target.tobytes()


@pytest.mark.parametrize("format", ["png", "gif", "bmp"])
def test_a_picture_goes_to_a_path_or_to_bytes(format):
    picture, path = inkblit.Surface.wrap(RAMP, palette="vga"), Path(f"é猫.{format}")
    picture.save(path)
    assert path.read_bytes() == picture.encode(format)
    for loaded in inkblit.load(path), inkblit.load(path.read_bytes()), Image.open(path):
        assert np.array_equal(loaded, RAMP)
    assert inkblit.Palette(path)[9] == picture.palette[9]


def test_a_transaction_replaces_all_or_nothing():
    Path("a.bin").write_bytes(b"old")
    with pytest.raises(ZeroDivisionError), inkblit.Transaction() as files:
        inkblit.save_data(b"new", "a.bin", transaction=files)
        1 / 0
    assert [path.read_bytes() for path in Path().iterdir()] == [b"old"]
    with files:
        inkblit.save_data([1, 2], "a.bin", transaction=files)
        inkblit.save_data(b"\3", "b.h", constants=[("frames", 7)], transaction=files)
    assert Path("a.bin").read_bytes() == b"\1\2" and "_frames 7" in Path("b.h").read_text()


def test_an_animation_is_a_sequence_of_frames():
    canvas, film = inkblit.Canvas(4, 4, palette="vga"), inkblit.Animation()
    for color in 1, 2, 3:
        canvas.clear(color)
        film.record(canvas, 20 * color, scale=2)
    loaded = inkblit.Animation.load(film.encode("gif"))
    assert loaded.durations == [20, 40, 60] and loaded.frame_at(30) == loaded[1]
    assert [frame.color_at(7, 7) for frame in loaded] == list(inkblit.Palette("vga"))[1:4]


def test_an_aseprite_sprite(art):
    hero = inkblit.Aseprite(art / "hero.aseprite")
    run = hero.tag("run")
    assert (
        run in hero.info.tags and hero.index_at("run", hero.durations[run.first]) == run.first + 1
    )
    first = drawn("draw", hero.render(run.first))
    assert (
        drawn("draw_animated", hero, "run", 0, 0, 0) == drawn("draw", hero.frame_at("run")) == first
    )
    hero.set_repeats("run", 1)
    assert hero.index_at("run", 10**6) == run.last and hero.slice("none") is None
    for wrong in hero.tag, hero.frame_at, lambda name: hero.render(layer=name):
        with pytest.raises(KeyError, match="fly"):
            wrong("fly")
    with pytest.raises(inkblit.ArgumentError, match="fly"):
        drawn("draw_animated", hero, "fly", 0, 0, 0)


def test_an_atlas_from_an_archive():
    sheet = inkblit.Surface.wrap(RAMP, palette="vga")
    frames = {name: {"frame": dict(x=x, y=0, w=4, h=8)} for name, x in (("a", 0), ("b", 4))}
    meta = {"image": "sheet.png", "frameTags": [{"name": "both", "from": 0, "to": 1}]}
    files = {
        "art/atlas.json": json.dumps({"frames": frames, "meta": meta}).encode(),
        "art/sheet.png": sheet.encode("png"),
    }
    read = []
    atlas = inkblit.Atlas("art/atlas.json", fetch=files.get, on_read=read.append)
    assert read == list(files) and [frame.name for frame in atlas.info.frames] == ["a", "b"]
    assert atlas.frame_at("both", 150) == atlas.frame_at("b") and atlas.tag("both").duration == 200
    assert drawn("draw_animated", atlas, "b", 0, 0, 0) == drawn("draw", sheet, frame=(4, 0, 4, 8))
    with pytest.raises(inkblit.FileError, match="other.json"):
        inkblit.Atlas("other.json", fetch=files.get)


def test_a_tiled_map_can_be_read_and_changed(art):
    level = inkblit.Tiled(art / "level.tmx")
    assert [layer.name for layer in level.info.layers][:3] == ["sky", "hills", "things"]
    cell = level.touch("ground", (0, 0, 16, 144), "solid")
    tile = level.tile_at("ground", *cell)
    assert tile.properties == {"solid": True} and level.find_tile(tile.gid) == tile
    assert level.cell_at(*level.cell_bounds(*cell)[:2]) == cell
    level.set_tile("ground", 0, 0, tile, inkblit.Flip.Y)
    assert level.flip_at("ground", 0, 0) == inkblit.Flip.Y
    corner = level.render(layer_name="ground").part((0, 0, 16, 16))
    assert drawn("draw", corner) == drawn("draw", tile.image, frame=tile.frame, flip=inkblit.Flip.Y)
    flag = level.find_object("flag")
    level.move_object(flag, 10, 20)
    level.show_object(flag, False)
    assert (flag.x, flag.visible) == (10, False)


def test_actors_stand_in_a_tiled_map(art):
    level, hero = inkblit.Tiled(art / "level.tmx"), inkblit.load(art / "hero.aseprite")
    canvas = inkblit.Canvas(256, 144, palette=inkblit.build_palette(level, hero, "#ff00ff"))
    canvas.draw_tiled(level)
    canvas.draw(hero, 9, 8, flash="#ff00ff")
    actor = inkblit.TiledActor(hero, inkblit.Paint(flash="#ff00ff"), x=9, y=8)
    assert drawn("draw_tiled", level, actors=[actor]) == canvas.present().tobytes()


def test_custom_properties_are_a_dict():
    values = {
        "string": "é",
        "int": 3,
        "float": 0.5,
        "bool": False,
        "color": "#80112233",
        "file": "a.png",
        "class": {"speed": 2},
        "object": 1,
    }
    layer = dict(type="objectgroup", name="things", objects=[dict(id=1, name="door", x=1, y=2)])
    level = inkblit.Tiled(
        json.dumps(
            dict(
                type="map",
                orientation="orthogonal",
                width=1,
                height=1,
                tilewidth=8,
                tileheight=8,
                layers=[layer],
                tilesets=[],
                properties=[
                    dict(name=kind, type=kind, value=value) for kind, value in values.items()
                ],
            )
        ).encode()
    )
    expected = values | {"color": "#11223380", "object": level.find_object("door")}
    assert level.info.properties == expected and level.layer("things").properties == {}


def test_the_parts_of_one_map_are_refused_by_another(art):
    level, other = inkblit.Tiled(art / "level.tmx"), inkblit.Tiled(art / "level.tmx")
    for misuse in (
        lambda: level.set_tile("ground", 0, 0, other.find_tile(1)),
        lambda: level.set_tile(other.layer("ground"), 0, 0, None),
        lambda: level.move_object(other.find_object("flag"), 0, 0),
        lambda: level.show_layer(other.layer("ground")),
        lambda: level.render(layer=other.layer("ground")),
    ):
        with pytest.raises(inkblit.ArgumentError):
            misuse()
