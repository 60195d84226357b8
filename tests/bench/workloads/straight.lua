-- Arrows cross the arena in straight lines; those that leave are replaced.
require("arena").play { radius = 4 }
