"""Uses the page as a visitor would: browser.py chromium|firefox SITE INKBLIT SCREENSHOT-FOLDER."""
import base64
import functools
import http.server
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from bidi import Tab
from waiting import wait_for

BROWSER = sys.argv[1]
SITE, INKBLIT, SHOTS = (Path(path).resolve() for path in sys.argv[2:5])
ROOT = Path(__file__).resolve().parents[2]
LAKE = ROOT / "docs/images/convert-original.png"
LAPTOP, PHONE = (1366, 650), (390, 740)
RIGHT, DOWN = "\ue014", "\ue015"

# How many colours the stage shows, and the most in any of its cells of 24x24.
COLOURS = """((left, top, width, height) => {
  const image = stage.getContext("2d").getImageData(left, top, width, height);
  const cells = new Map(), pixels = new Uint32Array(image.data.buffer);
  pixels.forEach((pixel, at) => {
    const key = Math.floor(at % width / 24) + 1000 * Math.floor(at / width / 24);
    cells.set(key, (cells.get(key) ?? new Set()).add(pixel));
  });
  return [new Set(pixels).size, Math.max(...[...cells.values()].map((set) => set.size))];
})"""

DOWNLOADS = """Promise.all([...downloads.children].map(async ({download, href}) =>
  [download, [...new Uint8Array(await (await fetch(href)).arrayBuffer())]]))"""


class Files(http.server.SimpleHTTPRequestHandler):
    missing = ()

    def do_GET(self):
        if self.path.endswith(Files.missing):
            self.send_error(503)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments):
        pass


def setUpModule():
    global folder, tab, address
    folder = Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, folder, ignore_errors=True)
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Files, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    tab = Tab(BROWSER, folder)
    unittest.addModuleCleanup(tab.close)


def visit(size):
    tab.do("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})
    tab.do("browsingContext.navigate", url=address, wait="complete")


def text_of(name):
    return tab.evaluate(f"element('{name}').textContent")


def shows(name, text):
    return wait_for(lambda: text_of(name), text)


def button(text):
    return f"[...document.querySelectorAll('button')].find((b) => b.textContent == '{text}')"


def in_sight(name):
    return tab.evaluate(f"""(({{top, bottom, right, height}}) =>
        height > 0 && top >= 0 && bottom <= innerHeight && right <= innerWidth
        )(element('{name}').getBoundingClientRect())""")


def inkblit(*words):
    return subprocess.run([INKBLIT, *map(str, words)], cwd=folder, capture_output=True, text=True)


class Visit(unittest.TestCase):
    size = LAPTOP

    @classmethod
    def setUpClass(cls):
        visit(cls.size)
        shows("title", "Five techniques")

    def tearDown(self):
        Files.missing = ()
        SHOTS.mkdir(exist_ok=True)
        picture = base64.b64decode(tab.do("browsingContext.captureScreenshot")["data"])
        (SHOTS / f"{BROWSER}-{self.id().split('.test_')[-1]}.png").write_bytes(picture)
        complaints, tab.complaints = tab.complaints, []
        self.assertEqual(complaints, [])

    def start(self, program, status):
        tab.evaluate(button(program) + ".click()")
        shows("status", status)

    def choose(self, *paths, control="picture"):
        tab.evaluate("void (outcome.textContent = '')")
        tab.do("input.setFiles", element=tab.find(control), files=list(map(str, paths)))

    def set(self, **values):
        """Changes controls, each with its own event and none waiting for the last."""
        tab.evaluate(f"""Object.entries({json.dumps(values)}).forEach(([name, value]) => {{
          const control = settings.elements[name.replace("_", "-")];
          control[control.type == "checkbox" ? "checked" : "value"] = value;
          control.dispatchEvent(new Event("change", {{bubbles: true}}));
        }})""")

    def made(self):
        shows("outcome", "Ready")
        return {name: bytes(data) for name, data in tab.evaluate(DOWNLOADS)}


class Examples(Visit):
    def press(self, key, status):
        tab.key(key, True)
        shows("status", status)
        tab.key(key, False)

    def colours(self, *area):
        return tab.evaluate(f"{COLOURS}(...{json.dumps(area or (0, 0, 960, 600))})")

    def test_scene(self):
        self.start("scene", "clash off")
        self.press("c", "clash on")
        self.assertEqual(self.colours()[1], 2)
        tab.evaluate("""['keydown', 'keyup'].forEach((type) =>
            stage.dispatchEvent(new KeyboardEvent(type, {key: '\u0441', code: 'KeyC'})))""")
        shows("status", "clash off")
        self.assertGreater(self.colours()[0], 150)

    def test_platformer(self):
        self.start("platformer", "3 lives, clash on")
        self.assertTrue(all(map(in_sight, ("status", "stage", "keys", "drop", "target"))))
        self.assertEqual(self.colours(96, 12, 768, 576)[1], 2)
        tab.do("browsingContext.activate")  # nothing has the focus in a window that is behind
        for place, asleep in ("document.querySelector('h1')", True), ("stage", False):
            tab.point("mouse", (place, 0, 0), "down", "up")
            wait_for(lambda: [in_sight("asleep")], asleep)
        self.press("s", "saved")
        saved = folder / "Downloads/platformer.scr"
        wait_for(lambda: [saved.exists() and saved.stat().st_size], 6912)
        self.press(RIGHT, "2 lives")

    def test_kart_and_reef(self):
        for program, status in ("kart", "lap 1"), ("reef", "afloat"):
            self.start(program, status)
            self.assertTrue(in_sight("keys"))
            self.assertGreater(self.colours()[0], 8)

    def test_panorama(self):
        self.start("panorama", "black is")
        self.press("b", "black is 000000, white is ffffff")
        self.assertIn(self.colours()[0], range(200, 257))

    def test_swarm(self):
        self.start("swarm", "on the CPU, 0 draw calls")
        if BROWSER == "firefox":
            self.skipTest("without a display, Firefox has no WebGL")
        self.press("g", "on OpenGL")
        self.assertGreater(self.colours()[0], 5000)
        tab.evaluate("webgl.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
        shows("notice", "drawn on the CPU")
        shows("status", "on the CPU")
        self.assertGreater(self.colours()[0], 5000)
        self.start("dungeon", "lantern")

    def test_dungeon(self):
        self.start("dungeon", "lantern at 74,160")
        self.press(DOWN, "lantern at 74,199")
        self.assertIn(self.colours()[0], range(150, 257))


class Phone(Visit):
    size = PHONE

    def test_phone_keys(self):
        self.start("dungeon", "lantern at 74,160")
        self.assertTrue(in_sight("stage") and in_sight("keys"))
        tab.point("touch", (button("↓"), 0, 0), "down")
        shows("status", "lantern at 74,199")
        tab.point("touch", "up")
        self.start("platformer", "clash on")
        tab.point("touch", (button("C"), 0, 0), "down", "up")
        shows("status", "clash off")

    def test_phone_long_name(self):
        long = folder / ("a_very_long_name_" * 9 + ".png")
        shutil.copy(LAKE, long)
        self.set(dither="none")
        self.choose(long)
        self.made()
        self.assertTrue(in_sight("result"))
        self.assertLessEqual(tab.evaluate("document.documentElement.scrollWidth"), PHONE[0])


class Converter(Visit):
    def setUp(self):
        self.set(target="zx", look="")
        tab.evaluate("restore.click()")
        self.set(dither="none")

    def assert_the_command_agrees(self, *suffixes):
        made = self.made()
        self.assertEqual(sorted(name.split("-")[-1] for name in made), sorted(suffixes))
        run = inkblit(*shlex.split(text_of("command"))[1:])
        self.assertEqual(run.returncode, 0, run.stderr)
        for name, data in made.items():
            self.assertEqual((folder / name).read_bytes(), data, name)

    def test_machines(self):
        self.choose(shutil.copy(LAKE, folder / "-Bob's lake.png"))
        self.set(dither="", brightness=10, gamma=1.2)
        self.assert_the_command_agrees("zx.scr")
        self.assertIn("cropped", text_of("warnings"))
        self.assertTrue(all(map(in_sight, ("original", "result", "downloads"))))
        self.set(dither="ordered", dither_pattern="lines", loader=True, bright="on")
        self.assert_the_command_agrees("zx.tap")
        self.set(target="nes", dither="none", look="flat")
        self.assert_the_command_agrees("nes.nam", "nes.chr", "nes.pal")
        self.set(target="gbc", look="", parts="c")
        self.assert_the_command_agrees("gbc.png", "tiles.c", "map.c", "pal.c", "attrs.c")
        self.set(target="made", dither="diffusion")
        self.assert_the_command_agrees("made.png", "colours.gpl")

    def test_lists_are_the_commands(self):
        def offered(group):
            return tab.evaluate(f"[...{group}.children].map((option) => option.value)")

        def named(message, after):
            return set(re.findall(r"[\w-]+", message.split(after)[1])) - {"or"}

        self.assertEqual(set(offered("machines")),
                         named(inkblit("check", LAKE, "--for=?").stderr, "expected"))
        self.assertEqual(set(offered("palettes")),
                         named(inkblit("palette", "?", "-o", "a.hex").stderr, "palette:"))

    def test_formats(self):
        castle = ROOT / "examples/editor/castle"
        self.choose(*(castle.with_suffix(suffix) for suffix in (".chr", ".nam", ".pal")))
        self.assertEqual(len(self.made()["castle-zx.scr"]), 6912)
        self.choose(*(ROOT / "examples/platformer" / name for name in ("sheet.png", "room.tmx")))
        screen = folder / "room.scr"
        screen.write_bytes(self.made()["room-zx.scr"])
        self.choose(screen)
        self.assert_the_command_agrees("zx.scr")
        self.assertIn("is legal", text_of("verdict"))
        (folder / "<b>.png").write_text("not a picture")
        self.choose(folder / "<b>.png")
        shows("outcome", "<b>.png: ")

    def test_black_logo(self):
        logo = """<svg xmlns="http://www.w3.org/2000/svg" width="256" height="192">
                  <circle cx="128" cy="96" r="50"/></svg>"""
        tab.evaluate(f"""(() => {{
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([`{logo}`], "logo.svg", {{type: "image/svg+xml"}}));
          document.body.dispatchEvent(new DragEvent("drop", {{dataTransfer, bubbles: true}}));
        }})()""")
        self.assertIn(0xFF, self.made()["logo-zx.scr"][:6144])
        self.assertIn("laid over white", text_of("warnings"))

    def test_offences(self):
        inkblit("convert", LAKE, "--for=zx", "--dither=none", "-o", "legal.png")
        inkblit("convert", LAKE, "--size=12x12", "-o", "blot.png")
        inkblit("render", "blot.png", "--over=legal.png", "--at=42,42", "-o", "art.png")
        self.choose(folder / "art.png")
        self.made()
        self.assertIn("4 offences", text_of("verdict"))
        self.assertIn("At 40,40", text_of("offences"))
        tab.point("mouse", ("original", -64, -48), "down", ("original", 64, 48), "up")
        self.assertRegex(shows("command", "--crop"), r"--crop \d+,\d+,\d+,\d+ ")

    def test_legal_art_of_224_lines(self):
        inkblit("render", ROOT / "examples/editor/castle.nam", "-o", "whole.png")
        inkblit("convert", "whole.png", "--crop=0,8,256,224", "-o", "cut.png")
        self.set(target="nes", fit="contain")
        self.choose(folder / "cut.png")
        for name, data in self.made().items():
            (folder / name).write_bytes(data)
        for source, crop in ("cut-nes.nam", "0,8,256,224"), ("cut.png", "0,0,256,224"):
            inkblit("convert", source, "--crop", crop, "--palette=nes", "--allow=0-63",
                    "-o", source + ".bmp")
        self.assertEqual((folder / "cut-nes.nam.bmp").read_bytes(),
                         (folder / "cut.png.bmp").read_bytes())

    def test_a_file_that_changes(self):
        path = Path(shutil.copy(LAKE, folder / "work.png"))
        self.choose(path)
        first = self.made()
        inkblit("convert", LAKE, "--brightness=40", "--dither=none", "-o", path)
        self.set(contrast=10)
        self.set(contrast=0)
        self.assertEqual(self.made(), first)
        self.choose(path)
        self.assertNotEqual(self.made(), first)


class Network(Visit):
    def test_network(self):
        Files.missing = (".wasm",)
        visit(LAPTOP)
        shows("status", "The examples could not be loaded")
        self.set(dither="none")
        self.choose(LAKE)
        shows("outcome", "The converter could not be loaded")
        Files.missing = ()
        self.set(contrast=10)
        first = self.made()
        Files.missing = (".wasm", ".js")
        self.set(dither="", contrast=20)
        self.set(dither="none", contrast=10)
        self.assertEqual(self.made(), first)
        # The examples' own loader reports its failure to the console too.
        tab.complaints.clear()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[5:])
