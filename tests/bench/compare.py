"""The workloads that Quiver shares with its peers."""

from dataclasses import dataclass, replace

from measure import (PLAY_CHECKSUMS, Game, allowance, check, fail, play_allowance, run_peer,
                     run_quiver)

PEERS = ("luajit_ffi", "luajit", "lua54", "godot_tuned")
GODOT_OBJECTS = 5000  # it takes minutes to start with 100,000, and costs more for each
OTHER_ROUNDS = 2  # for the slow peers that no target is set against
N = 100_000


@dataclass(frozen=True)
class Workload:
    title: str
    game: Game
    peer_workload: str
    target: object  # how many times as fast as the rival Quiver should be, if anything is asked
    rival: str = "luajit_ffi"
    peers: tuple = PEERS[:3]
    key: str = "median_us"


DRAW = Game("draw", N, warm_up=10, ticks=30)


def play(name):
    """All 600 ticks are timed, as their cost changes while crowds gather."""
    return Game(name, 10_000, warm_up=0)


WORKLOADS = {
    "straight": Workload("Straight flight", Game("straight", N), "straight", 2, peers=PEERS),
    "mixed": Workload("A quarter homing", Game("mixed", N), "mixed", 2.2, peers=PEERS),
    "scripted": Workload("Scripted with `motion`", Game("scripted", N), "scripted", 4),
    "update": Workload("Scripted with `update`", Game("scripted", N, "update"), "scripted", 3),
    "interpreted": Workload("The same, not compiled", Game("scripted", N, "interpreted", 10, 60),
                            "scripted", 1.5, "lua54"),
    "shooter": Workload("Shooter", Game("shooter", N, "", 100, 300), "shooter", 1.3),
    "monsters": Workload("Monsters that fire", play("monsters"), "monsters", 2, "luajit"),
    "tasks": Workload("A task for each bullet", play("tasks"), "tasks", 1, "lua54", PEERS[1:3]),
    "queries": Workload("A query for each monster", play("queries"), "queries", 1, "luajit"),
    "dungeon": Workload("A crowd in a dungeon", Game("dungeon", 5000, warm_up=0), "dungeon", 1.5,
                        key="mean_us"),
    "draw": Workload("Draw list, built", DRAW, "draw", 4, peers=PEERS[:2], key="fill_us"),
    "upload": Workload("Draw list, built and uploaded", DRAW, "draw", 3, peers=PEERS[:2],
                       key="build_us"),
    "burst": Workload("`get` and `release`", Game("burst", 1000), "burst", 1.4, "lua54", PEERS),
    "pattern": Workload("Pattern and `release_all`", Game("pattern", 1000), "burst", 5, "lua54",
                        PEERS),
}


@dataclass(frozen=True)
class Result:
    workload: Workload
    costs: dict  # nanoseconds an object, by runner
    checksums: dict

    @property
    def ratio(self):
        return self.costs[self.workload.rival] / self.costs["quiver"]

    @property
    def verdict(self):
        target = self.workload.target
        return f"{target}×, {'met' if self.ratio >= target else 'missed'}" if target else "none"


def check_peer(peer, own):
    expected = own["checksum"] * peer["n"] / own["n"]
    allowed = allowance(expected, min(peer["ticks"], own["ticks"]))
    if peer["workload"] in PLAY_CHECKSUMS:
        allowed = play_allowance(expected, own["n"])
    check(f"{peer['workload']} on {peer['peer']}", peer["checksum"], expected, allowed)
    if own.get("overlap", 0) > peer.get("overlap", 0):
        fail(f"dungeon: Quiver's monsters overlap by {own['overlap']:.2f} pixels each, and those of"
             f" {peer['peer']} by {peer['overlap']:.2f}, so its crowd is denser")


class Comparison:
    """Runners take turns. Workloads that need the same run of one share it."""

    def __init__(self, rounds, others, objects=None):
        self.rounds, self.others, self.objects = rounds, others, objects
        self.reports = {}

    def once(self, turn, run, *arguments):
        if (turn, arguments) not in self.reports:
            self.reports[turn, arguments] = run(*arguments)
        return self.reports[turn, arguments]

    def measure(self, workload):
        game = replace(workload.game, objects=self.objects or workload.game.objects)
        costs, checksums = {}, {}
        for turn in range(self.rounds):
            reports = {"quiver": self.once(turn, run_quiver, game)}
            for peer in workload.peers:
                if peer == workload.rival or (self.others and turn < OTHER_ROUNDS):
                    n = min(game.objects, GODOT_OBJECTS) if "godot" in peer else game.objects
                    reports[peer] = self.once(turn, run_peer, peer, workload.peer_workload, n)
                    check_peer(reports[peer], reports["quiver"])
            for runner, report in reports.items():
                cost = 1000 * report[workload.key] / report["n"]
                costs[runner] = min(cost, costs.get(runner, cost))
                checksums[runner] = report["checksum"]
        return Result(workload, costs, checksums)
