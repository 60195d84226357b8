"""Aseprite's sheets and atlases: their cells, their timing, their faults, and saving them."""

import itertools
import json

from editing import Transcript, save
from painting import PaintingTest, crop, filled, numbered, paste, png_of, turned

ART = numbered(24, 16)
PNG = png_of(ART)
DURATIONS = (100, 50, 130, 17)


def cell(x, y, width, height, **more):
    return {"frame": {"x": x, "y": y, "w": width, "h": height}, **more}


def aseprite(*tags, hashed=False, durations=DURATIONS, image="a.png"):
    frames = [cell(6 * i, 0, 6, 8, duration=each) for i, each in enumerate(durations)]
    return json.dumps({
        "frames": {f"a {9 - i}": frame for i, frame in enumerate(frames)} if hashed else frames,
        "meta": {"image": image, "frameTags": tags}}, indent=1).encode()


def tag(direction, **more):
    return {"name": "go", "from": 0, "to": 3, "direction": direction, **more}


def xml(part):
    return f'<TextureAtlas imagePath="a.png">\n{part}\n</TextureAtlas>'.encode()


class SheetTest(PaintingTest):
    def play(self, sheet, keys="animation = 'go'", ticks=100):
        game = self.game(f"""
            pool.define("a", {{ sprite = "a.json", {keys},
                                on_animation_end = function() print("end") end }})
            local o
            function game.on_start() o = pool.get("a") end
            function game.on_update() print(o.frame) end""", {"a.json": sheet, "a.png": PNG})
        return self.quiver("run", game, "--headless", "--ticks", ticks).stdout.split()

    def test_every_direction_keeps_each_frames_duration(self):
        for sheet, order in ((aseprite(tag("forward")), "1234"),
                             (aseprite(tag("reverse"), hashed=True), "4321"),
                             (aseprite(tag("pingpong")), "123432"),
                             (aseprite(tag("pingpong_reverse")), "432123")):
            by_millisecond = "".join(frame * DURATIONS[int(frame) - 1] for frame in order)
            self.assertEqual(self.play(sheet), [by_millisecond[tick * 50 // 3 % len(by_millisecond)]
                                                for tick in range(100)], order)

    def test_repeats_end_and_a_game_can_change_a_tag(self):
        for sheet, keys, shown in (
            (aseprite(tag("forward", repeat="2")), "animation = 'go'", "1 2 3 4 1 2 3 4 end 4"),
            (aseprite(tag("pingpong", repeat="2")), "animation = 'go'", "1 2 3 4 3 2 1 end 1"),
            (aseprite(tag("reverse")), "animation = 'go', animations = { go = { loop = false } }",
             "4 3 2 1 end 1"),
            (aseprite(), "frame = 3", "3"),
            (aseprite(), "fps = 2", "1 2 3 4"),
            (aseprite(hashed=True),
             "animation = 'x', animations = { x = { 'a 7', 1, fps = 1 } }", "3 1"),
        ):
            changes = [key for key, _ in itertools.groupby(self.play(sheet, keys))]
            self.assertEqual(" ".join(changes), shown)

    def test_trimmed_and_rotated_parts_are_put_back(self):
        trim = {"spriteSourceSize": {"x": 3, "y": 1, "w": 6, "h": 4},
                "sourceSize": {"w": 12, "h": 8}}
        upright = crop(ART, 2, 5, 6, 4)
        righted = turned(turned(turned(crop(ART, 2, 5, 4, 6))))
        starling = ('<SubTexture name="p.png" x="2" y="5" width="%d" height="%d" frameX="-3" '
                    'frameY="-1" frameWidth="12" frameHeight="8" rotated="%s"/>')
        for name, sheet, part in (
            ("a.json", json.dumps({"frames": {"p.png": cell(2, 5, 6, 4, **trim)}}).encode(),
             upright),
            ("a.json", json.dumps({"textures": [{"image": "a.png", "frames": [
                cell(2, 5, 6, 4, filename="p", rotated=True, **trim)]}]}).encode("utf-16"),
             righted),
            ("a.xml", xml(starling % (6, 4, "false")), upright),
            ("a.xml", b"\xEF\xBB\xBF" + xml(starling % (4, 6, "true")), righted),
            ("a.xml", xml('<sprite n="p" x="2" y="5" w="6" h="4" oX="3" oY="1" oW="12" oH="8"/>'),
             upright),
        ):
            whole = paste(filled(12, 8, None), part, 3, 1)
            picture = self.shoot(f"""function game.on_draw()
                draw.sprite("{name}#p", 10, 10) draw.sprite("{name}", 30, 10, {{ flip_x = true }})
            end""", {name: sheet, "a.png": PNG})
            self.assert_shows(picture, (whole, 4, 6), ([row[::-1] for row in whole], 24, 6))

    def test_what_is_drawn_is_the_cell_that_plays(self):
        for ticks, frame in ((5, 0), (6, 1), (16, 2), (17, 3)):
            picture = self.shoot("""
                pool.define("a", { sprite = "a.json" })
                pool.define("b", { sprite = "a.png", grid = { 6, 8 } })
                function game.on_start() pool.get("a", 3, 4) pool.get("b", 13, 4).frame = 7 end
                function game.on_draw() draw.sprite("a.json", 23, 4) end
            """, {"a.json": aseprite(image="C:\\art\\old.png"), "a.png": PNG}, ticks)
            shown = crop(ART, 6 * frame, 0, 6, 8)
            self.assert_shows(picture, (shown, 0, 0), (crop(ART, 12, 8, 6, 8), 10, 0),
                              (shown, 20, 0))

    def test_a_fault_names_the_file_and_the_cause(self):
        for sprite, data, words in (
            ("b.json", b'{\n"frames": [\n{ oops', "b.json:3: this is not valid JSON"),
            ("b.json", b"{}", 'b.json:1: there are no "frames"'),
            ("b.json", aseprite(tag("forward", to=4)), "runs from frame 0 to 4, but the frames"),
            ("b.json", aseprite(tag("sideways")), "unknown direction 'sideways'"),
            ("b.json", aseprite(durations=[1] * 5), "lies outside 'a.png', which is 24 x 16"),
            ("b.json", aseprite(durations=[65536]), "must be from 0 to 65535"),
            ("b.json", aseprite(image="gone.png"), "cannot find the image of 'b.json'"),
            ("b.json", aseprite(*[tag("")] * 4097), "a sheet has at most 4096 tags"),
            ("b.json", aseprite(durations=[0] * 1000).replace(b'"w": 6', b'"w": 0'), "has no size"),
            ("b.json#x", aseprite(hashed=True), "'b.json' has no part 'x'"),
            ("b.json#a9", aseprite(hashed=True), "has no part 'a9'; did you mean 'a 9'?"),
            ("b.json#go", aseprite(tag("forward")), "that is a tag, so give it as the `animation`"),
            ("b.xml", xml("<SubTexture name='a'>"), "b.xml:2: the attribute x is missing"),
            ("b.xml", xml("<a>"), "b.xml:3: this is not valid XML"),
            ("b.xml", xml('<sprite x="0" y="0" w="1" h="1"/>' * 65536), "at most 65535 cells"),
            ("b.aseprite", b"\x80\0\0\0\xE0\xA5" + bytes(122), "Export Sprite Sheet"),
        ):
            with self.subTest(words):
                self.shoot(f"\npool.define('a', {{ sprite = '{sprite}' }})",
                           {sprite.split("#")[0]: data, "a.png": PNG}, status=1)
                self.assertIn("main.lua:2: ", self.result.stderr)
                self.assertIn(words, self.result.stderr)

    def test_a_slip_in_a_definition_shows_the_right_form(self):
        for keys, words in (("grid = { 6, 8, 0, 0 }", "as in { 16, 16, margin = 1, spacing = 2 }"),
                            ("animations = { a = { 0, 1 } }", "from 1 to 65535, not 0"),
                            ("animations = { a = { frames = {} } }", "as in { 1, 2, fps = 8 }")):
            self.shoot(f"pool.define('a', {{ sprite = 'a.png', {keys} }})", {"a.png": PNG},
                       status=1)
            self.assertIn(words, self.result.stderr)

    def test_a_saved_sheet_changes_the_running_game(self):
        game = self.game("""
            pool.define("a", { sprite = "a.json", animation = "go" })
            local o
            function game.on_start() o = pool.get("a") end
            function game.on_update() print(o.animation .. o.frame) end
        """, {"a.json": aseprite(tag("forward", to=0)), "a.png": PNG})
        player = self.start("run", game, "--headless", "--watch")
        out, err = Transcript(player.stdout), Transcript(player.stderr)
        out.expect("go1")
        save(game / "a.json", aseprite(tag("forward", **{"from": 3})))
        out.expect("go4")
        save(game / "a.json", b"{")
        self.assertIn("the last good version stays", err.expect("a.json:1: "))
        save(game / "a.json",
             aseprite(tag("forward", name="run", **{"from": 1}), durations=[9] * 4))
        err.expect("'a.json' has no animation 'go'")
        main = (game / "main.lua").read_bytes()
        save(game / "main.lua", main.replace(b'"go"', b'"run"'))
        out.expect("run3")
        save(game / "a.png", png_of(crop(ART, 0, 0, 20, 16)))
        err.expect("lies outside 'a.png', which is 20 x 16; export the sheet again")

    def test_a_replay_names_a_sheet_that_has_changed(self):
        self.play(aseprite(tag("forward")))
        self.quiver("run", "game", "--headless", "--ticks", 5, "--record", "a.replay")
        save(self.folder / "game" / "a.json", aseprite(tag("reverse")))
        self.assertIn("a.json differs",
                      self.quiver("run", "game", "--headless", "--replay", "a.replay").stderr)
