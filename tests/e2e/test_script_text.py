"""Scripts as editors save them."""

from harness import PlayerTest

SOURCE = 'local s = [[화살\n🎯]]\nprint(s, #s)\nerror("here")\n'


class ScriptTextTest(PlayerTest):
    def run_bytes(self, data):
        game = self.game("require('saved')", {"saved.lua": data})
        return self.quiver("run", game, "--headless", "--ticks", 1, status=1)

    def test_every_form_behaves_like_the_clean_one(self):
        for mark in ("", "\ufeff"):
            for first, line in (("", 4), ("#!/usr/bin/env quiver\n", 5)):
                for ending in ("\n", "\r\n", "\r"):
                    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
                        with self.subTest((mark, first, ending, encoding)):
                            text = (mark + first + SOURCE).replace("\n", ending)
                            result = self.run_bytes(text.encode(encoding))
                            self.assertEqual(result.stdout, "화살\n🎯\t11\n")
                            self.assertIn(f"saved.lua:{line}: here", result.stderr)

    def test_other_encodings_are_named_with_their_line(self):
        for data, message in (
            ("\r\n\r\nprint('화살')".encode("cp949"), "3: .*not UTF-8.*CP949"),
            ("\n-- flèche".encode("latin-1"), "2: .*not UTF-8.*Latin-1"),
            ("\nprint(1)".encode("utf-16")[:-1], "2: .*UTF-16"),
            ("print(1)".encode("utf-32"), "1: .*UTF-32"),
            (b"\x1bLuaT\x00\x19\x93", "1: .*bytecode"),
            (b"{\\rtf1 print(1)}", "1: .*rich text"),
        ):
            with self.subTest(message):
                self.assertRegex(self.run_bytes(data).stderr, r"saved\.lua:" + message)
