"""One tab of headless Chromium or Firefox, driven by WebDriver BiDi."""
import json
import os
import re
import shutil
import subprocess
import urllib.request

import websocket

from waiting import wait_for

CHROMIUM_FLAGS = [
    "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing", "--disable-accelerated-2d-canvas", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    *["--no-sandbox"] * (os.geteuid() == 0)]

FIREFOX_PREFERENCES = {
    "browser.download.folderList": 2, "dom.ipc.processPrelaunch.enabled": False,
    "browser.download.alwaysOpenPanel": False,  # or it takes the focus from the page
    "fission.autostart": False, "webgl.force-enabled": True,
    "network.dns.disabled": True}  # the page is at a number, and nothing else may be called


class Tab:
    def __init__(self, browser, folder):
        """`folder` is its home, with the profile and the Downloads."""
        (folder / "Downloads").mkdir()
        self.calls, self.complaints, self.log = 0, [], folder / "browser.log"
        {"chromium": self.start_chromium, "firefox": self.start_firefox}[browser](folder)
        # In Firefox's first tab, the address bar keeps the focus.
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call("session.subscribe", events=["log.entryAdded"])

    def start(self, words, sign, home):
        """Gives the port that the program names after `sign`."""
        with self.log.open("w") as log:
            self.process = subprocess.Popen(words, stdout=log, stderr=log,
                                            env=dict(os.environ, HOME=str(home)))
        port = re.compile(re.escape(sign) + r"(\d+)\D")
        wait_for(lambda: [bool(port.search(self.log.read_text()))], True)
        return port.search(self.log.read_text())[1]

    def connect(self, address):
        self.socket = websocket.create_connection(address, suppress_origin=True, timeout=300)

    def start_chromium(self, folder):
        port = self.start(["chromedriver", "--port=0"], "successfully on port ", folder)
        options = {"binary": os.environ.get("CHROMIUM") or shutil.which("chromium"),
                   "args": CHROMIUM_FLAGS}
        wanted = {"alwaysMatch": {"webSocketUrl": True, "goog:chromeOptions": options}}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/session",
                         json.dumps({"capabilities": wanted}).encode()) as reply:
            self.connect(json.load(reply)["value"]["capabilities"]["webSocketUrl"])

    def start_firefox(self, folder):
        profile = folder / "profile"
        profile.mkdir()
        preferences = {**FIREFOX_PREFERENCES, "browser.download.dir": str(folder / "Downloads")}
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or "firefox"
        flags = ["--headless", "--profile", profile, "--remote-debugging-port=0"]
        port = self.start([program, *flags], "ws://127.0.0.1:", folder)
        self.connect(f"ws://127.0.0.1:{port}/session")
        self.call("session.new", capabilities={})

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != self.calls:
            if message.get("params", {}).get("type") == "javascript":
                self.complaints.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def do(self, method, **params):
        return self.call(method, context=self.context, **params)

    def reference(self, code):
        reply = self.call("script.evaluate", expression=code, awaitPromise=True,
                          target={"context": self.context})
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def evaluate(self, code):
        wrapped = f"Promise.resolve({code}).then((value) => JSON.stringify(value ?? null))"
        return json.loads(self.reference(wrapped)["value"])

    def find(self, code):
        return {"sharedId": self.reference(code)["sharedId"]}

    def perform(self, **source):
        self.do("input.performActions", actions=[source])

    def key(self, key, down):
        action = {"type": "keyDown" if down else "keyUp", "value": key}
        self.perform(type="key", id="keys", actions=[action])

    def point(self, kind, *steps):
        """Each step is "down", "up", or the code for an element and an offset from its middle."""
        actions = [
            {"type": "pointer" + step.title(), "button": 0} if isinstance(step, str) else
            {"type": "pointerMove", "x": step[1], "y": step[2],
             "origin": {"type": "element", "element": self.find(step[0])}} for step in steps]
        self.perform(type="pointer", id=kind, parameters={"pointerType": kind}, actions=actions)

    def close(self):
        try:
            self.call("browser.close")
        finally:
            self.socket.close()
            self.process.terminate()
            self.process.wait()
