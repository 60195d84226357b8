"""Maps from Tiled and LDtk: their pixels against pictures worked out here, data and faults."""

import json

from harness import ROOT
from painting import PaintingTest, crop, enlarged, filled, numbered, paste, png_of, turned
from tiled import (COMPRESSIONS, DIAGONAL, FLIP_X, FLIP_Y, element, layer, packed, tileset, tmj,
                   tmx)

LIMITS = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
ART = numbered(16, 8, 200)
CELLS = [1, 0, 3, 8, 2, 5]
JSON_TILESET = {"firstgid": 1, "image": "tiles.png", "tilewidth": 4, "tileheight": 4}


def tile(number, size=4):
    across = 16 // size
    rows = crop(ART, ((number & 255) - 1) % across * size, ((number & 255) - 1) // across * size,
                size, size)
    if number & DIAGONAL:
        rows = [list(row) for row in zip(*rows)]
    if number & FLIP_X:
        rows = [row[::-1] for row in rows]
    return rows[::-1] if number & FLIP_Y else rows


def pieces(cells, width=3, left=0, top=0):
    return [(tile(number), left + i % width * 4, top + i // width * 4)
            for i, number in enumerate(cells) if number]


class MapTest(PaintingTest):
    def show(self, data, more="", options="{}", files=None, name="a.tmx", **how):
        return self.shoot(f"""local map = require("quiver.map")
            local level = map.load("{name}", {options})
            function game.on_start() map.use(level) {more} end""",
                          {name: data, "tiles.png": png_of(ART)} | (files or {}), **how)

    def value(self, data, expression, options="{}", files=None, name="a.tmx"):
        game = self.game(f"""local map = require("quiver.map")
            local level = map.load("{name}", {options})
            function game.on_start()
              map.use(level) print(require("quiver.json").encode({expression}))
            end""", {name: data, "tiles.png": png_of(ART)} | (files or {}))
        return json.loads(self.quiver("run", game, "--headless", "--ticks", 1).stdout)

    def assert_refused(self, data, *words, options="{}", files=None, name="a.tmx"):
        game = self.game(f'require("quiver.map").load("{name}", {options})',
                         {name: data, "tiles.png": png_of(ART)} | (files or {}))
        first = self.quiver("run", game, "--headless", "--ticks", 1, status=1).stderr.split("\n")[0]
        for word in ("main.lua:1: map.load: ", *words):
            self.assertIn(word, first)


class TiledTest(MapTest):
    def test_every_encoding_gives_the_same_cells(self):
        def xml(text, **how):
            return tmx(tileset() + element("layer", element("data", text, **how), name="Walls"))

        def as_json(**keys):
            return tmj(tilesets=[JSON_TILESET],
                       layers=[{"type": "tilelayer", "name": "Walls"} | keys])

        maps = [tmx(tileset() + layer(CELLS)), as_json(data=CELLS),
                xml("".join(f'<tile gid="{n}"/>\n' if n else "<tile/>" for n in CELLS))]
        for kind in COMPRESSIONS:
            maps += [xml(f"\n  {packed(CELLS, kind)}\n ", encoding="base64", compression=kind),
                     as_json(data=packed(CELLS, kind), encoding="base64", compression=kind)]
        maps += [b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") for data in maps[:2]]
        maps += [data.decode().encode("utf-16") for data in maps[:2]]
        reads = ", ".join(f"map.get('Walls', {i % 3}, {i // 3})" for i in range(6))
        for data in maps:
            with self.subTest(data):
                self.assertEqual(self.value(data, f"{{ {reads} }}"), CELLS)

    def test_flips_offsets_groups_and_hidden_layers(self):
        flipped = [2 | flips << 29 for flips in range(8)]
        group = element("group", layer(flipped, offsetx=1) + layer([1] * 8, visible=0),
                        offsetx=20, offsety=30)
        self.assert_shows(self.show(tmx(tileset() + layer(flipped) + group, 4, 2)),
                          *pieces(flipped, 4), *pieces(flipped, 4, 21, 30))

    def test_opacity_and_tint_multiply_through_groups(self):
        group = element("group", layer([8], tintcolor="#ff80ff", opacity=0.5), tintcolor="#00ffff")
        shaded = [[(c >> 8 & 255) // 4 << 8 | (c & 255) // 2 for c in row] for row in tile(8)]
        self.assert_shows(self.show(tmx(tileset() + group, 1, 1)), (shaded, 0, 0), slack=2)

    def test_margins_colour_keys_and_files_elsewhere(self):
        files = {"sets/a.tsx": tileset(size=3, image="../tiles.png", margin=1, spacing=2,
                                       trans=f"{ART[1][6]:06x}").encode()}
        data = tmx(element("tileset", firstgid=5, source="../sets/a.tsx") + layer([6]), 1, 1, 3)
        expected = crop(ART, 6, 1, 3, 3)
        expected[0][0] = None
        self.assert_shows(self.show(data, files=files, name="levels/a.tmx"), (expected, 0, 0))

    def test_large_tiles_stand_on_their_cell_even_out_of_view(self):
        collection = element("tileset", element("tile", element("image", source="tiles.png"), id=7),
                             firstgid=100)
        cells = [0] * 13 * 3
        cells[3 * 2], cells[3 * 12 + 1] = 107, 1
        data = tmx(tileset(element("tileoffset", x=1, y=-2), 8) + collection + layer(cells), 3, 13)
        self.assert_shows(self.show(data), (ART, 0, 4), (tile(1, 8), 5, 42))

    def test_animation_follows_the_clock(self):
        frames = element("frame", tileid=4, duration=100) + element("frame", tileid=6, duration=50)
        data = tmx(tileset(element("tile", element("animation", frames), id=0)) + layer([1]), 1, 1)
        for ticks, number in ((5, 5), (6, 7), (9, 5)):
            self.assert_shows(self.show(data, ticks=ticks), (tile(number), 0, 0))

    def test_infinite_maps_move_to_the_origin_with_their_objects(self):
        chunks = (element("chunk", "1,2", x=-2, y=-1, width=2, height=1)
                  + element("chunk", "3,4", x=2, y=1, width=2, height=1))
        data = tmx(tileset() + element("layer", element("data", chunks, encoding="csv"))
                   + element("objectgroup", element("object", x=0, y=0)), infinite=1)
        self.assert_shows(self.show(data), *pieces([1, 2]), *pieces([3, 4], 3, 16, 8))
        self.assertEqual(self.value(data, "{ level.width, level.height, level.objects[1].x, "
                                          "level.objects[1].y }"), [6, 3, 8, 4])

    def test_parallax_repeated_images_and_z(self):
        sky = element("imagelayer", element("image", source="tiles.png"), repeatx=1, offsety=8,
                      parallaxx=0.5)
        data = tmx(tileset() + sky + layer(CELLS, "Roof") + layer([4] * 6, "Floor"))
        picture = self.show(data, "camera.x = 34", "{ z = { Roof = 1 } }")
        self.assert_shows(picture, *((ART, x, 8) for x in range(-1, 64, 16)),
                          *pieces([4] * 6, left=-2), *pieces(CELLS, left=-2))

    def test_tile_objects_are_drawn_unless_they_have_a_class(self):
        things = (element("object", gid=2 | FLIP_X, x=10, y=20, width=8, height=12)
                  + element("object", gid=3, x=30, y=20, rotation=90)
                  + element("object", gid=3, x=40, y=20, class_="coin"))
        self.assert_shows(self.show(tmx(tileset() + element("objectgroup", things))),
                          (enlarged(tile(2 | FLIP_X), 2, 3), 10, 8), (turned(tile(3)), 30, 20))

    def test_objects_have_centres_and_typed_properties(self):
        def properties(*entries):
            return element("properties", "".join(element("property", inner, name=name, **more)
                                                 for name, inner, more in entries))

        own = properties(("hp", "", {"type": "int", "value": 3}), ("story", "two\nlines", {}),
                         ("glow", "", {"type": "color", "value": "#ff102030"}),
                         ("cry", "", {"type": "file", "value": "../sounds/a.wav"}),
                         ("stats", properties(("fast", "", {"type": "bool", "value": "true"})),
                          {"type": "class"}))
        template = element("template", element("tileset", firstgid=1, source="a.tsx") + element(
            "object", properties(("hp", "", {"value": "x"}), ("kept", "", {"value": "y"})),
            gid=2, width=8, height=8, type="bat"))
        things = (element("object", own, id=4, name="boss", template="bat.tx", x=10, y=20)
                  + element("object", x=10, y=0, width=4, height=2, rotation=90)
                  + element("object", element("polygon", points="0,0 -4,0 0,6"), x=10, y=10))
        files = {"in/bat.tx": template.encode(), "in/a.tsx": tileset(image="../tiles.png").encode()}
        data = tmx(tileset(image="../tiles.png") + element("tileset", firstgid=9, source="a.tsx")
                   + element("objectgroup", things, name="Things", offsetx=100))
        bat, box, wedge = self.value(data, "level.objects", files=files, name="in/a.tmx")
        self.assertEqual(bat, {
            "id": 4, "type": "bat", "name": "boss", "layer": "Things", "x": 114, "y": 16,
            "width": 8, "height": 8, "rotation": 0, "shape": "tile", "tile": 10, "properties": {
                "hp": 3, "story": "\ntwo\nlines", "glow": 0x102030, "cry": "sounds/a.wav",
                "stats": {"fast": True}, "kept": "y"}})
        self.assertEqual((box["type"], round(box["x"], 6), round(box["y"], 6)), ("", 109, 2))
        self.assertEqual((wedge["x"], wedge["y"], wedge["width"], wedge["points"][1]),
                         (108, 13, 4, {"x": 106, "y": 10}))

    def test_shapes_block_and_flip_with_their_tile(self):
        wedge = element("object", element("polygon", points="0,0 4,0 0,2"), x=0, y=0)
        shaped = tileset(element("tile", element("objectgroup", wedge), id=0))
        free = element("objectgroup", element("object", "<ellipse/>", x=20, y=0, width=8, height=8)
                       + element("object", element("polyline", points="0,0 0,9"), x=40, y=0))
        data = tmx(shaped + element("group", layer([1, 1 | FLIP_Y, 1 | DIAGONAL], visible=0) + free,
                                    name="All"), 3, 1)
        points = {(2, 0.5): True, (2, 3.5): False, (6, 0.5): False, (6, 3.5): True, (8.5, 2): True,
                  (10.5, 0.5): False, (24, 4): True, (20.5, 0.5): False}
        asked = ", ".join(f"map.solid_at{point}" for point in points)
        *solid, ray = self.value(data, f"{{ {asked}, {{ map.ray(30, 5, 50, 5) }} }}",
                                 "{ solid = 'All' }")
        self.assertEqual((solid, ray), (list(points.values()), [40, 5, -1, 0]))

    def test_a_made_level_draws_its_tileset(self):
        picture = self.shoot("""local map = require("quiver.map")
            function game.on_start()
              map.use(map.new { width = 2, height = 1, tile_size = 4, tileset = "tiles.png" })
              map.set("tiles", 1, 0, 6, "yd")
            end""", {"tiles.png": png_of(ART)})
        self.assert_shows(picture, (tile(6 | FLIP_Y | DIAGONAL), 4, 0))

    def test_faults_name_the_file_and_the_cause(self):
        def coded(text, compression="zlib"):
            data = element("data", text, encoding="base64", compression=compression)
            return tmx(element("layer", data, name="Walls"))

        for data, *words in [
            (tmx("", orientation="isometric"), "a.tmx:1:", "isometric"),
            (tmj(orientation="hexagonal"), "hexagonal"),
            (tmx(layer(CELLS))[:-20], "a.tmx:", "not valid XML"),
            (b'{\n"width": }', "a.tmx:2:", "not valid JSON"),
            (png_of(ART), "not a file of Tiled's or LDtk's"),
            (b"[1]", "not a map"), (b"", "empty"), (tileset().encode(), "a tileset, not a map"),
            (tmx(element("tileset", firstgid=1, source="b.tsx")), "a.tmx:2:", "'b.tsx'", "no such"),
            (tmx(tileset(image="gone.png")), "a.tmx:2:", "gone.png"),
            (tmx(tileset(image="../tiles.png")), "'../tiles.png' is not in the game's folder"),
            (tmx(tileset() + layer([1, 2])), "'Walls'", "holds 2 tiles, and needs 6"),
            (tmx(tileset() + layer([1, 2, 3, 4, 99, 5])), "tile 99 at 1, 1"),
            (tmx(layer([0, "x"])), "entry 2"), (coded("!!"), "base64"), (coded("AAAA"), "damaged"),
            (coded("AAAA", "lzma"), "'lzma' is unknown"),
            (tmx("", tilewidth="wide"), "'tilewidth' must be a whole number"),
            (tmj(layers=[3]), "'layers' must list only objects"),
        ]:
            with self.subTest(words):
                self.assert_refused(data, *words)
        self.assert_refused(tmx(layer([0] * 6)), "a.tmx", "no layer 'walls'; the map has 'Walls'",
                            options="{ solid = 'walls' }")

    def test_limits(self):
        def bomb(compression):
            data = element("data", packed([0] * 30000, compression), encoding="base64",
                           compression=compression)
            return tmx(element("layer", data))

        far = element("objectgroup", element("object", x=0, y=0, width=300, height=1))
        for data, message in [
            (tmx("<group>" * 5000 + "</group>" * 5000), "this nests over 100 deep"),
            (b'{"layers":[' * 5000 + b"]}" * 5000, "this nests over 100 deep"),
            (tmx("", 16385, 1), "a layer has at most 16384 a side"),
            (tmx("", 5000, 5000), "a layer has at most 16384 a side"),
            *((bomb(kind), "tiles that fit") for kind in ("zlib", "gzip", "zstd")),
            (tmx("<objectgroup/>" * 1001), "a map has at most 1000 layers"),
            (tmx(tileset() * 1001), "a map has at most 1000 tilesets"),
            (tmx(tileset(firstgid=(1 << 20) - 1)), "tiles must be numbered below 1048576"),
            (tmx(tileset(size=1, image="ring.png")), "and the most is 65535"),
            (tmx(tileset(element("tile", far, id=0))), "must lie within 64 tiles of it"),
        ]:
            with self.subTest(message):
                self.assert_refused(data, "a.tmx:", message)
                self.assertIn(message, LIMITS)

    def test_a_lone_script_packs_its_map_and_a_replay_names_a_changed_one(self):
        files = {"a.tsx": tileset().encode(), "other.png": png_of(ART)}
        data = tmx(element("tileset", firstgid=1, source="a.tsx") + layer(CELLS))
        self.show(data, files=files)
        self.quiver("pack", "game/main.lua", "-o", "a.zip")
        self.quiver("run", "a.zip", "--headless", "--ticks", 2, "--record", "a.replay")
        (self.folder / "game" / "a.tsx").write_bytes(files["a.tsx"] + b"\n")
        played = self.quiver("run", "game", "--headless", "--replay", "a.replay")
        self.assertIn("a.tsx", played.stderr)


def ldtk_layer(name, kind, **keys):
    return {"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 4} | keys


def ldtk_tile(x, y, number, flips=0):
    return {"px": [x, y], "src": [(number - 1) % 4 * 4, (number - 1) // 4 * 4], "f": flips}


def ldtk_field(name, kind, value):
    return {"__identifier": name, "__type": kind, "__value": value}


CAVE = {
    "identifier": "Cave", "pxWid": 12, "pxHei": 8, "__bgColor": "#102030",
    "fieldInstances": [ldtk_field("dark", "Bool", True)],
    "layerInstances": [
        ldtk_layer("Things", "Entities", __pxTotalOffsetX=100, entityInstances=[{
            "__identifier": "Bat", "iid": "b1", "px": [8, 8], "__pivot": [0.5, 1], "width": 4,
            "height": 6, "fieldInstances": [
                ldtk_field("route", "Array<Point>", [{"cx": 1, "cy": 0}]),
                ldtk_field("glow", "Color", "#FF8000"), ldtk_field("none", "String", None),
                ldtk_field("mate", "EntityRef", {"entityIid": "b2"})]}]),
        ldtk_layer("Decor", "Tiles", __tilesetDefUid=1, __pxTotalOffsetY=20,
                   gridTiles=[ldtk_tile(0, 0, 1), ldtk_tile(0, 0, 7, 3)]),
        ldtk_layer("Walls", "IntGrid", __tilesetDefUid=1, intGridCsv=[1, 2, 0, 0, 0, 0],
                   autoLayerTiles=[ldtk_tile(0, 0, 2, 1), ldtk_tile(5, 1, 3)]),
        ldtk_layer("Water", "IntGrid", layerDefUid=2, intGridCsv=[0, 0, 0, 0, 0, 1]),
    ],
}
DEFINITIONS = {"tilesets": [{"uid": 1, "relPath": "tiles.png", "tileGridSize": 4}],
               "layers": [{"uid": 2, "intGridValues": [{"value": 1, "color": "#0000FF"}]}]}


class LdtkTest(MapTest):
    PROJECT = json.dumps({"defs": DEFINITIONS, "levels": [
        {"identifier": "Empty", "pxWid": 16, "pxHei": 16, "layerInstances": []},
        {"identifier": "Cave", "externalRelPath": "a/Cave.ldtkl", "layerInstances": None},
    ]}).encode()
    HOW = {"options": "{ level = 'Cave', solid = 'Walls' }", "name": "a.ldtk",
           "files": {"a/Cave.ldtkl": json.dumps(CAVE).encode()}}

    def test_layers_draw_and_an_edit_removes_its_cell_s_tiles(self):
        ground = paste(filled(12, 8, 0x102030), filled(4, 4, 0xFF), 8, 4)
        rest = (ground, 0, 0), (tile(2 | FLIP_X), 0, 0), (tile(7 | FLIP_X | FLIP_Y), 0, 20)
        self.assert_shows(self.show(self.PROJECT, **self.HOW), *rest, (tile(3), 5, 1))
        self.assert_shows(self.show(self.PROJECT, "map.set('Walls', 1, 0, 0)", **self.HOW), *rest)

    def test_values_walls_and_entities(self):
        *values, bat = self.value(self.PROJECT, """{ level.width, level.properties.dark,
            map.get("Walls", 1, 0), map.get("Decor", 0, 0), map.solid_at(5, 1), map.solid_at(9, 5),
            level.objects[1] }""", **self.HOW)
        self.assertEqual(values, [3, True, 2, 7, True, False])
        self.assertEqual((bat["type"], bat["layer"], bat["x"], bat["y"]), ("Bat", "Things", 108, 5))
        self.assertEqual(bat["properties"], {
            "route": [{"x": 106, "y": 2, "column": 1, "row": 0}], "glow": 0xFF8000, "mate": "b2"})

    def test_faults(self):
        self.assert_refused(self.PROJECT, "a.ldtk", "did you mean 'Cave'", name="a.ldtk",
                            options="{ level = 'cave' }")
        self.assert_refused(self.PROJECT, "a.ldtk:1:", "a/Cave.ldtkl", **self.HOW | {"files": {}})
        self.assert_refused(json.dumps(CAVE).encode(), "load the .ldtk project", name="b.ldtkl")
