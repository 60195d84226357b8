-- `kinds`, `speed` and `color` are this game's own keys. A missing key carries over, and a
-- kind that is listed twice comes twice as often.
local levels = {
  { at = 0, count = { 1, 2 }, interval = 0.6, speed = 1, color = 0x3C9DFF,
    kinds = { "normal" } },
  { at = 15, count = { 2, 4 }, interval = 0.8, color = 0x2FD9C5,
    kinds = { "normal", "normal", "fast" } },
  { at = 30, count = { 4, 8 }, interval = 1.1, speed = 1.05, color = 0x6F7BFF,
    kinds = { "normal", "normal", "fast", "large" } },
  { at = 60, count = { 8, 15 }, interval = 1.5, speed = 1.1, color = 0xA565FF,
    kinds = { "normal", "normal", "normal", "fast", "fast", "large", "homing" } },
  { at = 90, count = { 15, 30 }, interval = 1.9, speed = 1.15, color = 0xD25CFF },
  { at = 120, count = { 30, 50 }, interval = 2.1, speed = 1.2, color = 0xFF4FB0 },
}

difficulty.define(levels)

return levels
