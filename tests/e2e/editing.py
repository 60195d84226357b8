"""Saving files under a running player, and following what it says."""

import os
import threading

from harness import wait_for


def edit(path, old, new):
    """Saves by renaming, as many editors do."""
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{path} has no '{old}'"
    save(path, text.replace(old, new).encode())


def save(path, data):
    draft = path.with_name(path.name + ".draft")
    draft.write_bytes(data)
    os.replace(draft, path)


class Transcript:
    """Reads a pipe in the background, so that a test can wait for a line without blocking it."""

    def __init__(self, pipe):
        self.lines, self.read = [], 0
        own = open(os.dup(pipe.fileno()), encoding="utf-8", errors="replace")
        threading.Thread(target=self.follow, args=[own], daemon=True).start()

    def follow(self, pipe):
        with pipe:
            for line in pipe:
                self.lines.append(line.rstrip("\n"))

    def expect(self, part):
        """Returns the next line that holds `part`, and skips those before it."""
        def found():
            unread = range(self.read, len(self.lines))
            return next((i + 1 for i in unread if part in self.lines[i]), 0)
        try:
            self.read = wait_for(found, repr(part))
        except AssertionError as failure:
            raise AssertionError(f"{failure}; the last lines: {self.lines[-12:]}") from None
        return self.lines[self.read - 1]

    def skip(self):
        self.read = len(self.lines)
