"""Uses the page in headless Chromium: browser.py SITE INKBLIT-DEMO SCREENSHOT-FOLDER."""
import base64
import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from waiting import wait_for

SITE, DEMO, SHOTS = (Path(path).resolve() for path in sys.argv[1:4])

# How many colours a canvas shows, and the most in any of its cells of some size.
COLOURS = """((id, left, top, width, height, cell) => {
  const image = document.getElementById(id).getContext("2d").getImageData(left, top, width, height);
  const cells = new Map(), pixels = new Uint32Array(image.data.buffer);
  pixels.forEach((pixel, at) => {
    const key = Math.floor(at % width / cell) + 1000 * Math.floor(at / width / cell);
    cells.set(key, (cells.get(key) ?? new Set()).add(pixel));
  });
  return [new Set(pixels).size, Math.max(...[...cells.values()].map((set) => set.size))];
})"""


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Chromium:
    """One tab, driven by the DevTools protocol over a pair of pipes."""

    def __init__(self, profile):
        program = os.environ.get("CHROMIUM") or shutil.which("chromium") or "chromium-browser"
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}",
                 "--window-size=1040,1400", "--use-angle=swiftshader",
                 "--enable-unsafe-swiftshader", "--disable-gpu-compositing",
                 "--disable-accelerated-2d-canvas", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # The protocol is on descriptors 3 and 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.calls, self.session, self.complaints = b"", 0, {}, []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Runtime.enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has stopped"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.calls += 1
        request = dict(id=self.calls, method=method, params=params, **self.session)
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.calls:
            if message.get("method") == "Runtime.exceptionThrown":
                self.complaints.append(message["params"])
        assert "result" in message, message
        return message["result"]

    def evaluate(self, code):
        reply = self.call("Runtime.evaluate", expression=code, awaitPromise=True,
                          returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate()


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder, ignore_errors=True)
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietFiles, directory=SITE))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.tab = Chromium(cls.folder / "profile")
        cls.addClassCleanup(cls.tab.close)
        cls.tab.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(cls.folder))
        cls.tab.call("Page.navigate", url=f"http://127.0.0.1:{server.server_port}/")
        cls.shows("title", "Five techniques")

    def tearDown(self):
        SHOTS.mkdir(exist_ok=True)
        picture = base64.b64decode(self.tab.call("Page.captureScreenshot")["data"])
        (SHOTS / f"{self.id().split('test_')[-1]}.png").write_bytes(picture)
        self.assertEqual(self.tab.complaints, [])

    @classmethod
    def shows(cls, name, text):
        code = f"document.getElementById('{name}')?.textContent ?? ''"
        return wait_for(lambda: cls.tab.evaluate(code), text)

    def choose(self, program, status):
        self.tab.evaluate("[...document.querySelectorAll('nav button')]"
                          f".find((button) => button.textContent == '{program}').click()")
        self.shows("status", status)

    def press(self, key, status):
        self.tab.call("Input.dispatchKeyEvent", type="keyDown", key=key)
        self.shows("status", status)
        self.tab.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def colours(self, *area):
        area = area or ("stage", 0, 0, 960, 600, 24)
        return self.tab.evaluate(f"{COLOURS}(...{json.dumps(area)})")

    def downloaded(self, name):
        wait_for(lambda: [path.name for path in self.folder.iterdir()], name)
        return (self.folder / name).read_bytes()

    def drop(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            self.tab.call("Input.dispatchDragEvent", type=step, x=200, y=200, data=data)

    def download_all(self):
        self.shows("outcome", "Ready")
        self.tab.evaluate("document.querySelectorAll('#downloads a').forEach((a) => a.click())")

    def test_scene(self):
        self.choose("scene", "clash off")
        self.press("c", "clash on")
        self.assertEqual(self.colours()[1], 2)
        self.press("c", "clash off")
        self.assertGreater(self.colours()[0], 150)

    def test_platformer(self):
        self.choose("platformer", "3 lives, clash on")
        self.assertEqual(self.colours("stage", 96, 12, 768, 576, 24)[1], 2)
        self.press("s", "saved")
        self.assertEqual(len(self.downloaded("platformer.scr")), 6912)
        self.press("ArrowRight", "2 lives")
        self.press("c", "clash off")
        self.assertGreater(self.colours("stage", 96, 12, 768, 576, 24)[1], 4)

    def test_panorama(self):
        self.choose("panorama", "black is")
        self.press("b", "black is 000000, white is ffffff")
        self.assertIn(self.colours()[0], range(200, 257))
        self.press("b", ":")

    def test_swarm(self):
        self.choose("swarm", "on the CPU, 0 draw calls")
        self.press("g", "on OpenGL")
        self.assertNotIn(" 0 draw calls", self.shows("status", "draw calls"))
        self.assertGreater(self.colours()[0], 5000)

    def test_dungeon(self):
        self.choose("dungeon", "lantern at 74,160")
        self.press("ArrowDown", "lantern at 74,199")
        self.assertIn(self.colours()[0], range(150, 257))

    def test_converter(self):
        self.choose("scene", "clash")
        subprocess.run([DEMO, "panorama", "--do", "save dawn.png"], cwd=self.folder, check=True)
        self.drop(self.folder / "dawn.png")
        self.download_all()
        self.assertEqual(len(self.downloaded("dawn.scr")), 6912)
        self.assertEqual(self.colours("preview", 0, 0, 256, 192, 8)[1], 2)

        self.tab.evaluate("machine.value = 'nes';"
                          "machine.dispatchEvent(new Event('change', {bubbles: true}))")
        self.download_all()
        sizes = [len(self.downloaded("dawn" + ending)) for ending in (".nam", ".chr", ".pal")]
        self.assertEqual(sizes, [1024, 4096, 16])
        self.assertEqual(self.colours("preview", 0, 0, 256, 240, 16)[1], 4)

    def test_dropping_something_else(self):
        (self.folder / "<b>.png").write_text("not a picture")
        self.drop(self.folder / "<b>.png")
        self.shows("outcome", "<b>.png: this browser cannot read it")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
