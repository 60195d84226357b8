"""Arrow Dodge as a step-and-reset environment: python3 environment.py libquiver.so scripts/dodge"""

import ctypes as c
import math
import sys

TICKS_PER_STEP, MOST_OBJECTS = 4, 512
FIELDS = (c.c_char_p * 4)(b"x", b"y", b"vx", b"vy")
MOVES = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]


class Desc(c.Structure):
    """qv_desc."""
    _fields_ = [("seed", c.c_uint64), ("args", c.POINTER(c.c_char_p)), ("arg_count", c.c_int),
                ("vector_width", c.c_int), ("pointers", c.c_void_p * 7),
                ("never_reloads", c.c_bool), ("saves", c.c_void_p), ("reserved", c.c_uint64 * 17)]


class Dodge:
    def __init__(self, library, game):
        self.qv = c.CDLL(library)
        self.qv.qv_create.restype, self.qv.qv_error.restype = c.c_void_p, c.c_char_p
        no_saves = (c.c_uint64 * 13)()  # a qv_saves with no functions leaves the player's alone
        desc = Desc(never_reloads=True, saves=c.addressof(no_saves))
        self.engine = c.c_void_p(self.qv.qv_create(c.byref(desc)))
        self.values = (c.c_double * len(FIELDS) * MOST_OBJECTS)()
        self.check(self.qv.qv_load(self.engine, game.encode()))

    def check(self, status):
        if status:
            raise RuntimeError(self.qv.qv_error(self.engine).decode())

    def read(self, which):
        """Returns [x, y, vx, vy] for each object of a type or group."""
        count = c.c_size_t()
        self.check(self.qv.qv_object_read_all(
            self.engine, which, FIELDS, c.c_size_t(len(FIELDS)), self.values, None,
            c.c_size_t(MOST_OBJECTS), c.byref(count)))
        return [row[:] for row in self.values[:count.value]]

    def reset(self, seed):
        """Returns the first observation: the players, of which there is one, and the arrows."""
        self.check(self.qv.qv_reset(self.engine, c.c_uint64(seed)))
        self.qv.qv_set_button(self.engine, self.qv.qv_button_named(b"space"), True)  # "Play"
        return self.step((0, 0))[0]

    def step(self, move):
        """Returns the observation, the seconds survived as the reward, and whether it is over."""
        self.qv.qv_set_stick(self.engine, 0, c.c_float(move[0]), c.c_float(move[1]))
        for _ in range(TICKS_PER_STEP):
            self.check(self.qv.qv_tick(self.engine))
        players = [row[:2] for row in self.read(b"player")]  # it is placed, so has no velocity
        return (players, self.read(b"arrow")), len(players) * TICKS_PER_STEP / 60, not players

    def close(self):
        self.qv.qv_destroy(self.engine)


def stand_still(players, arrows):
    return 0, 0


def sidestep(players, arrows):
    """Keeps away from where the arrows will soon be, and otherwise near the middle."""
    def danger(move):
        x, y = players[0][0] + 25 * move[0], players[0][1] + 25 * move[1]
        return math.hypot(x - 640, y - 360) / 1e5 + sum(
            1 / (1 + (ax + vx * t - x) ** 2 + (ay + vy * t - y) ** 2)
            for ax, ay, vx, vy in arrows for t in (0.05, 0.15, 0.25))
    return min(MOVES, key=danger)


def play(game, policy, seed, longest=30):
    observation, seconds, over = game.reset(seed), 0, False
    while not over and seconds < longest:
        observation, reward, over = game.step(policy(*observation))
        seconds += reward
    return seconds


if __name__ == "__main__":
    dodge = Dodge(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
    for policy in stand_still, sidestep:
        print(policy.__name__, *(f"{play(dodge, policy, seed):.1f}" for seed in (1, 2, 3, 4, 1)))
    dodge.close()
