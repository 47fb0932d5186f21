"""Uses the tour and `inkblit view` in real windows: windows.py INKBLIT-DEMO INKBLIT."""
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from waiting import wait_for

DEMO, INKBLIT = (os.path.abspath(path) for path in sys.argv[1:3])
NO_DISPLAY = {name: value for name, value in os.environ.items()
              if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")}


def bitmap(index):
    """A 4x4 BMP of one index, whose colour is that index as red."""
    palette = b"".join(bytes([0, 0, entry, 0]) for entry in range(256))
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 1094, 1078, 40, 4, 4, 1, 8)
    return header + palette + bytes([index]) * 16


class Windows(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
             "1280x720x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        # With a display, SDL uses D-Bus and Mesa, and both leave memory behind.
        cls.env = dict(NO_DISPLAY, DISPLAY=":" + cls.server.stdout.readline().strip(),
                       LSAN_OPTIONS="detect_leaks=0")

    @classmethod
    def tearDownClass(cls):
        cls.server.terminate()
        cls.server.communicate()

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self.env, capture_output=True,
                              text=True).stdout

    def launch(self, *command):
        self.xdotool("mousemove", "640", "340")  # with no window manager, focus follows the pointer
        self.program = subprocess.Popen(command, env=self.env, cwd=self.folder)
        self.addCleanup(self.program.kill)

    def title(self):
        return self.xdotool("search", "--onlyvisible", "--name", " ", "getwindowname")

    def title_has(self, text):
        wait_for(self.title, text)

    def press(self, key, then):
        self.xdotool("key", key)
        self.title_has(then)

    def leave(self, key):
        self.xdotool("key", key)
        self.assertEqual(self.program.wait(60), 0)

    def test_the_tour_goes_round_and_guards_unsaved_work(self):
        self.launch(DEMO, "dungeon")
        self.title_has("lighting on")
        self.press("l", "lighting off")
        self.press("Tab", "saved")
        self.xdotool("mousemove", "300", "110", "click", "1")
        self.title_has("changed")
        self.press("Escape", "Not saved")
        self.press("z", "value 3, saved")
        self.press("Tab", "Five techniques")
        self.press("Tab", "3 lives, clash on")
        self.press("s", "saved platformer.scr")
        self.assertEqual((self.folder / "platformer.scr").stat().st_size, 6912)
        self.leave("Escape")

    def test_view_zooms_reads_the_index_and_follows_the_file(self):
        picture = self.folder / "a.bmp"
        picture.write_bytes(bitmap(7))
        self.launch(INKBLIT, "view", "a.bmp", "--zoom", "32")
        self.title_has("4x4  3200%")
        self.xdotool("mousemove", "650", "360")
        self.title_has("2,2 index 7 #070000")
        self.press("plus", "6400%  2,2")
        picture.write_bytes(bitmap(7)[:20])
        self.title_has("Cannot reload  4x4")
        picture.write_bytes(bitmap(200))
        self.title_has("a.bmp  4x4  6400%  2,2 index 200 #c80000")
        self.leave("q")

    def test_with_no_display_the_demo_is_a_gif_that_view_can_play(self):
        alone = dict(env=NO_DISPLAY, cwd=self.folder, capture_output=True, text=True)
        self.assertIn("demo.gif", subprocess.run([DEMO], check=True, **alone).stdout)
        refusal = subprocess.run([INKBLIT, "view", "demo.gif"], **alone)
        self.assertEqual(refusal.returncode, 2)
        self.assertRegex(refusal.stderr, r"\Ainkblit: there is no display.*\n\Z")

        self.launch(INKBLIT, "view", "demo.gif", "--frame", "0")
        self.title_has("640x400  100%  frame 0 of 160")
        self.press("comma", "frame 159 of 160")
        self.press("period", "frame 0 of")
        self.xdotool("key", "space")
        wait_for(lambda: str("frame 0 of" in self.title()), "False")
        self.leave("Escape")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
