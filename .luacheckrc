std = "lua54"
max_line_length = 100
exclude_files = { "build*/" }

-- Games assign hooks to `game` and move `camera`; the other modules are only read.
globals = { "game", "camera" }
read_globals = { "pool", "spawn", "difficulty", "collide", "input", "audio", "draw", "save", "task", "event",
  "host" }

-- The prelude fills the modules in.
files["engine/script/prelude"] = { globals = read_globals }
-- Definitions for editors: functions without bodies.
files["engine/script/types"] = { globals = read_globals, unused_args = false }
files["tests/bench/peers"] = { std = "max", globals = { "love" } }
