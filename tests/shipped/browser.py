"""Headless Chromium, driven by its debugging protocol through a pair of pipes."""

import base64
import json
import os
import shutil
import subprocess
import threading

from harness import PATIENCE, decode_png

FLAGS = """--headless --remote-debugging-pipe --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-quic --mute-audio --use-angle=swiftshader
    --enable-unsafe-swiftshader --autoplay-policy=document-user-activation-required""".split()


class Browser:
    def __init__(self, profile, *flags):
        if os.geteuid() == 0:
            flags += ("--no-sandbox",)
        # The protocol's place is descriptors 3 and 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", shutil.which("chromium"), *FLAGS,
             *flags, f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.watchdog = threading.Timer(PATIENCE, self.process.kill)
        self.watchdog.start()
        self.unread, self.serial, self.session, self.console = b"", 0, None, []
        self.tab = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.send("Target.attachToTarget", targetId=self.tab,
                                 flatten=True)["sessionId"]
        self.send("Runtime.enable")
        self.send("Page.enable")
        self.resize(1280, 720)

    def close(self):
        if self.process.poll() is None:
            self.session = None
            self.post("Browser.close")
        self.process.communicate()
        self.watchdog.cancel()

    def post(self, method, **params):
        self.serial += 1
        message = {"id": self.serial, "method": method, "params": params}
        message |= {"sessionId": self.session} if self.session else {}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")

    def receive(self):
        while b"\0" not in self.unread:
            data = self.process.stdout.read(1 << 20)
            assert data, "Chromium has ended"
            self.unread += data
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") == "Runtime.consoleAPICalled":
            self.console.append(message["params"]["args"][0].get("value"))
        assert message.get("method") != "Runtime.exceptionThrown", message
        return message

    def send(self, method, **params):
        self.post(method, **params)
        while (message := self.receive()).get("id") != self.serial:
            pass
        assert "error" not in message, message
        return message["result"]

    def open(self, url):
        self.console.clear()
        self.post("Page.navigate", url=url)
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def evaluate(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, awaitPromise=True,
                           returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def before_each_page(self, source):
        self.send("Page.addScriptToEvaluateOnNewDocument", source=source)

    def printed(self):
        self.evaluate("0")  # the lines come before its answer
        return self.console

    def resize(self, width, height, scale=1):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=scale, mobile=False)

    def hold(self, key, down=True):
        self.send("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", key=key,
                  code=f"Key{key.upper()}" if len(key) == 1 else key[0].upper() + key[1:])

    def tap(self, key):
        self.hold(key)
        self.hold(key, False)

    def click(self, x, y, button="left"):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def touch(self, *points):
        """Puts a finger on the first point, drags it through the rest, and lifts it."""
        for i, (x, y) in enumerate(points):
            self.send("Input.dispatchTouchEvent", type="touchMove" if i else "touchStart",
                      touchPoints=[{"x": x, "y": y}])
            self.evaluate("new Promise((done) => setTimeout(requestAnimationFrame, 50, done))")
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def screenshot(self):
        # The quick encoder's rows are also quick to decode.
        return base64.b64decode(self.send("Page.captureScreenshot", optimizeForSpeed=True)["data"])

    def picture(self):
        return decode_png(self.screenshot())
