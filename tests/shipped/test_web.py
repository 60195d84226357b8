"""Packed pages in headless Chromium."""

import base64
import http.server
import json
import random
import shutil
import threading
import zipfile
from functools import partial

import tutorial
from bare_engine import literal, open_bare
from browser import Browser
from harness import make_png, wait_for
from painting import SCENE, SCENE_FILES, scene_differences
from shipping import DODGE, LUA_TESTS, PLAYERS, REPLAYS, SAMPLES, ShippingTest

BLUE = 0x2040C0
GAME = """
    game.config { title = "A <b> & 한", id = "t", width = 320, height = 180, background = 0x2040C0 }
    for _, name in ipairs { "space", "z", "mouse:left", "mouse:right", "pad:x", "pad:righttrigger",
                            "s", "t", "e", "q" } do input.bind(name, name) end
    function game.on_start() audio.music("music.ogg") print("started", game.args[1]) end
    function game.on_quit() save.write("left", { seed = game.seed }) end
    function game.on_update()
      for _, name in ipairs { "space", "z", "pad:x", "pad:righttrigger" } do
        if input.pressed(name) then print(name) end
        if input.released(name) then print(name .. " up") end
      end
      for _, name in ipairs { "mouse:left", "mouse:right" } do
        if input.pressed(name) then print(("%s %.0f %.0f"):format(name, input.mouse())) end
      end
      if input.pressed("pad:x") then print(("stick %.0f %.0f"):format(input.move())) end
      if input.pressed("s") then print("saved", (save.write("big", { ("x"):rep(9000) }))) end
      if input.pressed("t") then print("tick", game.tick) end
      if input.pressed("e") then error("it broke") end
      if input.pressed("q") then game.quit() end
    end
    function game.on_draw() draw.rect(0, 0, 20, 20, { color = 0xFFFFFF }) end
"""
# At four pixels to one. The title's rows lie at y = 352, 404 and 456.
MENUS = """
    game.config { id = "t", width = 320, height = 180 }
    local scene, ui = require("quiver.scene"), require("quiver.ui")
    local name, said = ui.field("Name"), {}
    scene.define("title", ui.menu { title = "Title",
      ui.button("Play", function() scene.go("play") end), ui.button("Options", ui.options()), name,
    })
    scene.define("play", { enter = function()
      save.write("a", {}) save.write("b", {}) save.delete("a")
      print("saves " .. table.concat(save.list(), " "), game.date().year)
    end })
    scene.go("title")
    function game.on_update()
      for key, value in pairs { name = name.value, composing = input.composing(),
          typing = input.typing(), music = audio.volume(nil, "music"),
          pressed = input.any_pressed(), move = ("%d %d"):format(input.move()) } do
        if said[key] ~= value then print(key .. " " .. tostring(value)) end
        said[key] = value
      end
    end
"""
MESSAGE = "message.hidden ? '' : message.innerText"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class WebTest(ShippingTest):
    def start_browser(self, *flags):
        self.browser = Browser(self.folder / "profile", *flags)
        self.addCleanup(self.browser.close)
        return self.browser

    def open_game(self, source=GAME, query="", before=""):
        page = self.pack(self.game(source), "game.html", "--fonts", "basic")
        self.start_browser().before_each_page(before)
        self.browser.open(page.as_uri() + query)
        wait_for(lambda: self.browser.evaluate("message.hidden"), "the game to start")
        return self.browser

    def expect_line(self, line):
        wait_for(lambda: line in self.browser.printed(), f"{line!r} in {self.browser.console}")

    def expect_message(self, words):
        wait_for(lambda: words in self.browser.evaluate(MESSAGE), words)

    def expect_pixels(self, colors):
        def shown():
            picture = self.browser.picture()
            return all(picture.at(*point) == color for point, color in colors.items())
        wait_for(shown, colors)

    def ask_tick(self):
        self.browser.console.clear()
        self.browser.tap("t")
        return int(wait_for(self.browser.printed, "the tick")[0].split()[1])

    def test_the_sample_replays_play(self):
        open_bare(self.start_browser(), self.folder)
        for game, replay in REPLAYS.items():
            with self.subTest(game.name):
                ticks = self.stats("run", game, "--replay", replay, "--no-draw")["ticks"]
                loaded = f"loadBare({literal(self.pack(game, 'a.zip'))}, 0, {literal(replay)})"
                self.assertEqual(
                    self.browser.evaluate(f"{loaded}.then((e) => runBare(e, {ticks}))"), ticks)

    def test_the_lua_tests_pass(self):
        open_bare(self.start_browser(), self.folder)
        # Frames are built and uploaded, but filling their pixels in software would take long.
        self.browser.evaluate("""for (const name of ["clear", "drawArraysInstanced"])
            WebGL2RenderingContext.prototype[name] = () => {}""")
        shutil.copytree(LUA_TESTS[0].parent, self.folder / "game")
        for test in LUA_TESTS:
            with self.subTest(test.name):
                self.browser.console.clear()
                packed = self.pack(self.game(f'require("{test.stem}")'), "a.zip")
                self.browser.evaluate(f"""loadBare({literal(packed)}, 1).then((e) => {{
                    e._player_open_context();
                    e._player_start_renderer();
                    runBare(e, 1e6, () => e._player_draw(16, 9));
                }})""")
                self.assert_lua_test_passed("\n".join(self.browser.printed()) + "\n")

    def test_it_mixes_the_same_samples(self):
        open_bare(self.start_browser(), self.folder)
        zip_text = literal(self.pack(SAMPLES / "sounds", "a.zip"))
        parts = self.browser.evaluate(f"""loadBare({zip_text}, 1).then((e) => {{
            const parts = [];
            runBare(e, 300, () => {{
              const start = e._player_mix(800);
              parts.push(btoa(String.fromCharCode(...e.HEAPU8.subarray(start, start + 6400))));
            }});
            return parts;
        }})""")
        self.assert_mixes_as_on_linux(b"".join(map(base64.b64decode, parts)))

    def test_arrow_dodge_plays_from_disk_and_keeps_its_best_time(self):
        page, test = self.pack(DODGE, "dodge.html"), self

        class Seat:
            def start(self):
                test.start_browser().open(page.as_uri() + "?seed=1")

            def stop(self):
                test.browser.close()

            def save(self):
                return test.browser.evaluate("localStorage['quiver/arrow-dodge/best.save']")

            def __getattr__(self, name):
                return getattr(test.browser, name)

        self.play_dodge(Seat())

    def test_the_tutorial_ends_with_a_game_in_the_browser(self):
        for kind, block in tutorial.BLOCKS:
            if kind == "diff":
                tutorial.apply(block, self.folder / "snakes")
            for arguments in tutorial.commands(block) if kind == "sh" else ():
                if arguments[0] != "run":
                    self.quiver(*arguments, QUIVER_PLAYERS=str(PLAYERS))
        self.assertIn("index.html", zipfile.ZipFile(self.folder / "upload.zip").namelist())

        def ship_is_shown():  # the menu covers it
            return self.browser.picture().at(640, 360) & 255 > 200

        self.start_browser().open((self.folder / "snakes.html").as_uri())
        wait_for(lambda: self.browser.evaluate("message.hidden"), "the game to start")
        self.assertEqual(self.browser.evaluate("document.title"), "Snakes")
        self.assertFalse(ship_is_shown())
        self.browser.tap("Enter")
        wait_for(ship_is_shown, "play to begin")

    def test_the_upload_is_small_and_plays_in_another_sites_frame(self):
        self.assertLessEqual(self.pack(DODGE, "a.zip", "--target", "web").stat().st_size, 1300000)
        with zipfile.ZipFile(self.pack(self.game(GAME), "b.zip", "--target", "web")) as upload:
            self.assertEqual(upload.namelist(), ["index.html"])
            upload.extractall(self.folder / "site")
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(QuietHandler, directory=self.folder / "site"))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        (self.folder / "shop.html").write_text(
            f"<body style='margin: 0; background: #0f0'><iframe width=640 height=360 frameborder=0 "
            f"src='http://127.0.0.1:{server.server_port}/'></iframe>")
        self.start_browser().open((self.folder / "shop.html").as_uri())
        self.expect_pixels({(38, 38): 0xFFFFFF, (42, 42): BLUE, (639, 300): BLUE,
                            (640, 300): 0x00FF00})

    def test_a_game_too_large_for_a_page_is_refused(self):
        game = self.game("", {"noise": random.Random(1).randbytes(1 << 20) * 128})
        self.assertIn("128 MiB at most", self.quiver("pack", game, "-o", "a.html", status=1).stderr)

    def test_it_fits_any_window_and_goes_fullscreen(self):
        browser = self.open_game()
        self.assertEqual(browser.evaluate("document.title"), "A <b> & 한")
        browser.resize(200, 200, scale=2)
        self.expect_pixels({(200, 80): 0, (200, 90): BLUE, (23, 110): 0xFFFFFF, (27, 110): BLUE})
        self.assertEqual(browser.evaluate("canvas.width"), 400)
        browser.click(178, 178)
        wait_for(lambda: browser.evaluate("!!document.fullscreenElement"), "fullscreen")
        browser.tap("F11")
        wait_for(lambda: browser.evaluate("!document.fullscreenElement"), "the window")

    def test_sheets_meshes_and_shaders_draw_in_pixel_mode(self):
        self.game("", SCENE_FILES)
        browser = self.open_game(SCENE)
        browser.evaluate("for (const b of document.querySelectorAll('button')) b.remove()")
        browser.resize(237, 131)
        wait_for(lambda: not scene_differences(browser.picture(), 237, 131), "the scene")

    def test_keys_mouse_touch_and_pads(self):
        browser = self.open_game(query="?arg=--easy", before="""
            window.pad = { index: 1, buttons: [], axes: [0, 0, 0, 0] };
            navigator.getGamepads = () => [null, pad];""")
        self.expect_line("started\t--easy")
        browser.tap("space")
        self.expect_line("space up")
        browser.hold("z")
        self.expect_line("z")
        browser.evaluate("canvas.blur()")
        self.expect_line("z up")
        browser.click(400, 200, "right")
        self.expect_line("mouse:right 100 50")
        browser.send("Input.dispatchTouchEvent", type="touchStart",
                     touchPoints=[{"x": 800, "y": 600}])
        self.expect_line("mouse:left 200 150")
        browser.evaluate("pad.axes[1] = -1; pad.buttons[2] = pad.buttons[7] = { pressed: true }")
        for line in ("pad:x", "pad:righttrigger", "stick 0 -1"):
            self.expect_line(line)

    def test_menus_work_by_touch(self):
        browser = self.open_game(MENUS)
        browser.touch((640, 404))
        self.expect_line("pressed mouse:left")
        browser.touch((1000, 326), (840, 326))
        self.expect_line("music 0.5")
        browser.touch((640, 430))
        wait_for(lambda: browser.evaluate("!!document.fullscreenElement"), "fullscreen")
        browser.touch((640, 534))
        browser.touch((640, 352))
        self.expect_line(f"saves b ui-options\t{browser.evaluate('new Date().getFullYear()')}")
        browser.send("Input.dispatchMouseEvent", type="mouseWheel", x=9, y=9, deltaX=0, deltaY=-120)
        self.expect_line("pressed mouse:wheelup")

    def test_an_input_method_types_a_name_and_leaves_the_keys_alone(self):
        browser = self.open_game(MENUS)
        browser.touch((640, 456))
        wait_for(lambda: browser.evaluate("document.activeElement == textBox"), "the text box")
        for letter in "Zoë K-9 ":
            browser.post("Input.dispatchKeyEvent", type="keyDown", key=letter, text=letter)
        browser.send("Input.imeSetComposition", text="미", selectionStart=1, selectionEnd=1)
        self.expect_line("composing 미")
        browser.send("Input.insertText", text="민")
        self.expect_line("name Zoë K-9 민")
        browser.tap("Enter")
        wait_for(lambda: browser.evaluate("document.activeElement == canvas"), "the canvas")
        browser.send("Input.dispatchKeyEvent", type="keyDown", key="ㅇ", code="KeyD")
        self.expect_line("move 1 0")

    def test_sound_starts_at_the_first_gesture_with_no_gaps(self):
        browser = self.open_game(before="""
            window.queued = [];
            const begin = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (when) {
              const peak = Math.max(...this.buffer.getChannelData(0));
              queued.push([Math.round(when * 48000), this.buffer.length, peak]);
              begin.call(this, when);
            };""")
        browser.resize(160, 90)
        self.expect_pixels({(50, 50): BLUE})
        self.assertEqual(browser.evaluate("queued"), [])
        browser.tap("space")

        def has_unbroken_music():
            last = browser.evaluate("queued.slice(-20)")
            return (len(last) == 20 and max(peak for _, _, peak in last) > 0.02 and
                    all(a[0] + a[1] == b[0] for a, b in zip(last, last[1:])))
        wait_for(has_unbroken_music, "twenty buffers end to end")

    def test_it_rests_while_hidden(self):
        browser = self.open_game(before="""
            window.drawn = 0;
            const draw = WebGL2RenderingContext.prototype.drawArraysInstanced;
            WebGL2RenderingContext.prototype.drawArraysInstanced = function (...rest) {
              drawn++;
              draw.apply(this, rest);
            };
            window.AudioContext = class extends AudioContext {
              constructor(options) { window.sound = super(options); }
            };""")
        self.ask_tick()
        wait_for(lambda: browser.evaluate("sound.state") == "running", "sound")
        browser.send("Target.createTarget", url="about:blank")
        wait_for(lambda: browser.evaluate("document.hidden && sound.state == 'suspended'"), "rest")
        # No event says that nothing is happening, so this one watches for a while.
        self.assertEqual(browser.evaluate("""new Promise((done) => {
            const before = drawn;
            setTimeout(() => done(drawn - before), 300);
        })"""), 0)
        browser.send("Page.bringToFront")
        wait_for(lambda: browser.evaluate("sound.state") == "running", "sound again")
        self.ask_tick()

    def test_a_lost_context_pauses_and_recovers(self):
        browser = self.open_game()
        before = self.ask_tick()
        browser.evaluate("""window.loss = canvas.getContext("webgl2").getExtension(
            "WEBGL_lose_context"); loss.loseContext()""")
        self.expect_message("taken the graphics away")
        browser.evaluate("loss.restoreContext()")
        self.expect_pixels({(10, 10): 0xFFFFFF, (200, 200): BLUE})
        self.assertGreater(self.ask_tick(), before)

    def test_the_keys_come_back_after_the_licences(self):
        browser = self.open_game()
        browser.click(1222, 698)
        wait_for(lambda: browser.evaluate("licences.open"), "the licences")
        browser.evaluate("licences.querySelector('button').click()")
        wait_for(lambda: browser.evaluate("document.activeElement == canvas"), "the focus")
        self.ask_tick()

    def test_no_webgl_2(self):
        page = self.pack(self.game(GAME), "game.html")
        self.start_browser("--disable-webgl2").open(page.as_uri())
        self.expect_message("This game needs WebGL 2")

    def test_full_storage_is_told_and_keeps_the_last_save(self):
        browser = self.open_game()
        browser.evaluate("""localStorage["quiver/t/big.save"] = "old";
            for (let size = 1 << 22, i = 0; size > 100; i++) {
              try { localStorage[i] = "x".repeat(size); } catch { size >>= 1; }
            }""")
        browser.tap("s")
        self.expect_line("saved\tnil")
        self.assertIn("storage is full", browser.evaluate("notice.innerText"))
        self.assertEqual(browser.evaluate("localStorage['quiver/t/big.save']"), "old")
        browser.evaluate("localStorage.clear()")
        browser.tap("s")
        self.expect_line("saved\ttrue")

    def test_errors_quitting_and_leaving(self):
        browser = self.open_game(query="?seed=7")
        page = browser.evaluate("location.href")
        browser.tap("e")
        self.expect_message("main.lua:17: it broke")
        self.assertIsNone(browser.evaluate("localStorage['quiver/t/left.save']"))
        for seed, leave in ((8, lambda: (browser.tap("q"), self.expect_message("Play again"))),
                            (9, lambda: browser.open(page))):
            browser.open(page.replace("=7", f"={seed}"))
            wait_for(lambda: browser.evaluate("message.hidden"), "the game to start")
            leave()
            self.assertIn(f"seed = {seed}", browser.evaluate("localStorage['quiver/t/left.save']"))

    def test_running_out_of_memory_and_endless_loops_are_errors(self):
        # Filling the memory takes time, so only the endless loop has a short limit.
        for limit, body, words in (
                (200, "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e6) .. i end",
                 "main.lua:2: out of memory; the game has only 32 MiB here"),
                (0.5, "while true do end", "main.lua:2: interrupted")):
            game = self.game(f"game.config {{ time_limit = {limit} }}\n"
                             f"function game.on_update() {body} end")
            self.start_browser().open(self.pack(game, "game.html", "--memory", "32").as_uri())
            self.expect_message(words)
            self.browser.close()

    def test_the_bar_fills_and_a_cut_page_says_so(self):
        page = self.pack(DODGE, "dodge.html")
        self.assert_notices(page.read_text("utf-8"), "Emscripten Authors", "Rich Felker")
        page.write_bytes(page.read_bytes()[:800000])
        self.start_browser().open(page.as_uri())
        self.expect_message("cut short")
        self.assertTrue(30 < self.browser.evaluate("parseFloat(filled.style.width)") < 70)

    def test_the_icon_is_the_games(self):
        self.game("", {"i.png": make_png([[0xFF0000FF]])})
        browser = self.open_game('game.config { icon = "i.png" }')
        self.assertEqual(browser.evaluate("""(async () => {
            const sheet = new OffscreenCanvas(1, 1).getContext("2d");
            sheet.drawImage(await createImageBitmap(await (await fetch(icon.href)).blob()), 0, 0);
            return [...sheet.getImageData(0, 0, 1, 1).data];
        })()"""), [255, 0, 0, 255])

    def test_fonts_come_only_where_needed_and_measure_the_same(self):
        self.start_browser()
        data = json.dumps({"text": "한"}).encode()
        for text, files, parts in (("AV To é€→★… -- 주석", {}, []),
                                   ("\\u{D55C}글 AV", {}, ["Hangul"]),
                                   ("Привет ☂", {}, ["rarer"]),
                                   ("强敌", {}, ["Hangul", "hanzi"]),
                                   ("AV", {"words.json": data}, ["Hangul"])):
            text, _, comment = text.partition(" -- ")
            game = self.game(f'print(draw.measure("{text}", {{ size = 100 }})) -- {comment}',
                             files)
            self.browser.open(self.pack(game, "game.html").as_uri())
            self.assertEqual([part for part in ("Hangul", "rarer", "hanzi") if part in self.report],
                             parts)
            self.expect_line(self.quiver("run", game, "--headless", "--ticks", "0").stdout.strip())
