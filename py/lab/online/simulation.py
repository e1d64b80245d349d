"""Seeded matches between two real seats, under every mishap that we can think of.

After every event it checks that the two sides agree on the moves, that no result ever shown
contradicts another, and that the clock is fair. When the mishaps end, the two must arrive at the
same game, result and score. `python -m lab.online.simulation --games 1 --seed N` repeats a match.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from dama import Color, Move, Outcome, Reason, Rules
from dama.online.clock import DRIFT, GRACE, MOVE_SECONDS
from lab.online.network import Device, SimulatedNetwork, Weather

GAMES_PER_MATCH = 2
LONGEST_MATCH = 6 * 3600
SLACK = DRIFT + 0.5


class DivergenceError(AssertionError):
    """A promise of the protocol was broken."""


class Trial:
    """One match, with the referee who watches both screens."""

    def __init__(self, seed: int, games: int = GAMES_PER_MATCH) -> None:
        self.rng = rng = Random(seed)
        self.tally: Counter[str] = Counter()
        self._seed = seed
        self._games = games
        weather = Weather(
            latency=rng.choice((0.01, 0.1, 0.5, 1.5)),
            jitter=rng.choice((0, 0.5, 3)),
            loss=rng.choice((0, 0.1, 0.5)),
            duplication=rng.choice((0, 0.3)),
            channel_opens=rng.choice((0, 0.7, 1)),
        )
        self.network = SimulatedNetwork(rng, weather)
        self._devices = self.network.seat_players(rng.choice(list(Rules)), rng.random() < 0.7)
        self._calm = False
        self._mishap_every = rng.choice((15, 40, 120))
        self._temper = rng.choice((0.003, 0.02, 0.15))
        self._shown: dict[int, Color | None] = {}
        self._seen: dict[Device, object] = {}
        self._turn_began: defaultdict[object, dict[Device, float]] = defaultdict(dict)
        self._clock_set_at = dict.fromkeys(self._devices, -1.0)
        self._clock_nudged_at = -1.0

    def run(self) -> Counter[str]:
        network = self.network
        network.after_each_event = self._watch
        for device in self._devices:
            device.wall_offset += self.rng.uniform(-1e6, 1e6)
            self._play(device)
        self._misbehave()
        network.run(LONGEST_MATCH, until=lambda: len(self._shown) == self._games)
        self._calm, network.weather = True, Weather()
        network.run(600, until=self._agreed)
        self._require(len(self._shown) == self._games, "the match never finished")
        self._require(self._agreed(), "the two sides did not come to the same end")
        return self.tally

    # The players

    def _play(self, device: Device) -> None:
        dawdles = self.rng.random() < 0.004
        pause = self.rng.uniform(50, 70) if dawdles else self.rng.expovariate(1 / 1.5)
        self.network.after(pause, lambda: self._play(device))
        if not device.awake:
            return
        with device.acting() as session:
            wish = self.rng.random() / self._temper
            if session.match.number + 1 < self._games:
                session.ask_rematch()
            if wish < 0.1:
                session.resign()
            elif wish < 1:
                session.offer_draw()
            elif session.side.other in session.match.offering and self.rng.random() < 0.4:
                self.rng.choice((session.accept_draw, session.decline_draw))()
            elif session.may_move:
                self._check_in_time(device)
                session.play(self.rng.choice(session.match.game.position.legal_moves()))
                self.tally["moves"] += 1

    # The mishaps

    def _misbehave(self) -> None:
        if self._calm:
            return
        rng = self.rng
        self.network.after(rng.expovariate(1 / self._mishap_every), self._misbehave)
        of_the_network = self._partition, self._restart, self._stall
        of_the_device = self._reload, self._sleep, self._throttle, self._set_clock
        mishap = rng.choice(of_the_network + of_the_device)
        # Many lengths lie close to the moment of a claim, which is where races are.
        claim = MOVE_SECONDS + GRACE
        spans = ((0, 3), (0, 3), (0, 3), (3, 40), (3, 40), (claim - 10, claim + 15), (claim, 200))
        mishap(rng.choice(self._devices), rng.uniform(*rng.choice(spans)))
        self.tally[f"mishap: {mishap.__name__.strip('_').replace('_', ' ')}"] += 1

    def _reload(self, device: Device, seconds: float) -> None:
        if device.is_open:
            device.close_page()
            self.network.after(seconds, device.open_page)

    def _partition(self, device: Device, seconds: float) -> None:
        self._for_a_while(seconds, lambda cut: setattr(device, "online", not cut))

    def _sleep(self, device: Device, seconds: float) -> None:
        device.sleep(seconds + SLACK, clock_stops=self.rng.random() < 0.5)

    def _restart(self, _: Device, seconds: float) -> None:
        self.network.stop_service()
        self._for_a_while(seconds, lambda down: setattr(self.network, "service_is_up", not down))

    def _stall(self, device: Device, seconds: float) -> None:
        if socket := device.socket:
            upstream = self.rng.random() < 0.5
            socket.free_at[upstream] = max(socket.free_at[upstream], self.network.now + seconds)

    def _throttle(self, device: Device, seconds: float) -> None:
        lag = self.rng.choice((1, 60))
        self._for_a_while(seconds, lambda slow: setattr(device, "timer_lag", lag * slow))

    def _set_clock(self, device: Device, _: float) -> None:
        jump = self.rng.choice((-1, 1)) * self.rng.choice((10, 45, 86_400))
        device.wall_offset += jump
        self._clock_set_at[device] = self.network.now
        if abs(jump) < MOVE_SECONDS:
            self._clock_nudged_at = self.network.now

    def _for_a_while(self, seconds: float, switch: Callable[[bool], None]) -> None:
        switch(True)
        self.network.after(seconds, lambda: switch(False))

    # The referee

    def _watch(self) -> None:
        for device in self._devices:
            session = device.session
            self._require(device.seat.fault is None, "an honest frame was refused")
            if session.revision != self._seen.get(device):
                self._seen[device] = session.revision
                self._check_moves()
                if session.match.started:
                    self._turn_began[_turn(device)].setdefault(device, self.network.now)
                if session.outcome:
                    self._check_result(device, session.outcome)

    def _check_moves(self) -> None:
        first, second = (device.session.match for device in self._devices)
        if first.number == second.number:
            shorter, longer = sorted((first.game.moves, second.game.moves), key=len)
            self._require(longer[: len(shorter)] == shorter, "the moves differ")
            self._require(len(longer) - len(shorter) <= 1, "a move was lost or doubled")

    def _check_result(self, device: Device, outcome: Outcome) -> None:
        match = device.session.match
        if match.number not in self._shown:
            self._shown[match.number] = outcome.winner
            self.tally["games"] += 1
            self.tally[f"ending: {'claim' if match.claimed else outcome.reason}"] += 1
            if outcome.reason is Reason.TIME:
                self._check_out_of_time(device)
        self._require(self._shown[match.number] is outcome.winner, "the results contradict")

    def _check_out_of_time(self, device: Device) -> None:
        """A clock's jump can hide in the network's delay, or behind the other clock's jump."""
        began, claimed = self._turn_began[_turn(device)], device.session.match.claimed
        early = self.network.now - began[device] < MOVE_SECONDS + GRACE * claimed - 0.01
        hidden = max(self._clock_nudged_at, min(self._clock_set_at.values())) > min(began.values())
        self._require(not early or (hidden and not claimed), "a flag fell early")

    def _check_in_time(self, device: Device) -> None:
        """When a system clock is set during the turn, the player has the benefit of the doubt."""
        began = self._turn_began[_turn(device)]
        if self.network.now - began.get(device, self.network.now) > MOVE_SECONDS + SLACK:
            was_set = max(self._clock_set_at.values()) > min(began.values())
            self._require(was_set, "a player gained time")

    def _agreed(self) -> bool:
        first, second = map(_standing, self._devices)
        return first == second and first[0] is not None

    def _require(self, condition: bool, complaint: str) -> None:
        if not condition:
            raise DivergenceError(f"seed {self._seed}, at {self.network.now:.1f} s: {complaint}")


def _turn(device: Device) -> tuple[int, int]:
    return device.session.match.number, len(device.session.match.game.moves)


def _standing(device: Device) -> tuple[Outcome | None, tuple[Move, ...], int, tuple[int, int]]:
    match = device.session.match
    return device.session.outcome, match.game.moves, match.number, match.wins


def simulate(games: int, seed: int = 0) -> Counter[str]:
    """Play at least so many games, and count what happened. Raises DivergenceError."""
    tally: Counter[str] = Counter()
    while tally["games"] < games:
        tally += Trial(seed).run()
        seed += 1
    return tally


def report(games: int, seed: int = 0) -> None:
    for name, number in sorted(simulate(games, seed).items()):
        print(f"{name:24}{number:>10,}")
    print("no divergence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    report(args.games, args.seed)


if __name__ == "__main__":
    main()
