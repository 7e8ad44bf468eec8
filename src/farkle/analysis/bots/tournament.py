"""A folder of strategy files, each against every other."""

import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from farkle.analysis.simulation import MAX_GAMES, checked_seed, wilson_interval
from farkle.errors import FarkleError, InputError
from farkle.game.position import Position
from farkle.progress import Advance, listener
from farkle.rules import Rules, RulesLike, load_rules
from farkle.solver.workers import Workers

if TYPE_CHECKING:
    from farkle.analysis.bots.referee import Match, Result

GAMES = 9604
"""For each file: the fewest for which a 95% interval reaches at most one point either way."""
MATCH_GAMES = 32
MAX_SECONDS = 86_400

_SERVE = "import sys; from farkle.analysis.bots.referee import serve; serve(*sys.argv[1:])"
_FRAME = re.compile(r'File "(.*)", line (\d+)')


@dataclass(frozen=True)
class Entrant:
    name: str
    win_rate: float
    interval: tuple[float, float]
    """The 95% Wilson interval."""
    games: int


@dataclass(frozen=True)
class Fault:
    name: str
    error: str


@dataclass(frozen=True)
class Tournament:
    ranking: tuple[Entrant, ...]
    """Best first. It is empty unless two files could play."""
    failed: tuple[Fault, ...]
    """Files that are left out, with all their games."""
    warnings: tuple[Fault, ...]
    """Files that printed. They are ranked all the same."""
    seed: int
    rules: Rules = field(repr=False)


class _RefereeProcess:
    """One process that plays matches. A new one takes over if a file ends it."""

    def __init__(self, folder: Path, rules: Rules, seconds: float) -> None:
        folder.mkdir()
        self._note, self._trace = folder / "note", folder / "trace"
        self._rules = rules
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None

    def play(self, match: "Match") -> "Result":
        from farkle.analysis.bots.referee import NOTE_SIZE

        request = pickle.dumps(match)
        if self._process is None:
            self._note.write_bytes(bytes(NOTE_SIZE))
            self._trace.write_bytes(b"")
            # Without -P, a class's random.py in the current folder would replace Python's own.
            command = [sys.executable, "-P", "-c", _SERVE, str(self._note), str(self._trace)]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            request = pickle.dumps((self._rules, self._seconds)) + request
        process = self._process
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result: Result = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            return self._post_mortem(match)
        return result

    def _post_mortem(self, match: "Match") -> "Result":
        from farkle.analysis.bots.referee import IMPORT_PATIENCE, ON_IMPORT, Result, located

        name, where, *_ = self._note.read_bytes().decode(errors="surrogateescape").split("\0")
        file = next((file for file in match.files if file.name == name), None)
        if file is None:
            raise FarkleError("The process that plays the games stopped before it ran any file.")
        trace = self._trace.read_text(encoding="ascii", errors="replace")
        # A watchdog's traceback has the innermost frame first, and escapes all but ASCII.
        as_traced = str(file).encode("ascii", "backslashreplace").decode()
        lines = [int(line) for path, line in _FRAME.findall(trace) if path == as_traced]
        fault = f"ended its process {where}."
        if trace.startswith("Timeout"):
            seconds = self._seconds * (IMPORT_PATIENCE if where == ON_IMPORT else 1)
            fault = f"ran out of time ({seconds:g} s) {where}."
        place = located(file, [(str(file), line) for line in lines[:1]])
        return Result(failed={file: f"{place}: {fault}"})

    def stop(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self.stop()
        if self._process:
            with suppress(OSError), self._process:
                self._process = None


class _Fixtures:
    """Hands out matches until every two sound files have played their share of the games.

    Each match has a seed of its own, so the results do not depend on who plays it, or when.
    """

    def __init__(self, files: list[Path], games: int, seed: int, advance: Advance) -> None:
        self.sound = list(files)
        self.failed: dict[Path, str] = {}
        self.printed: dict[Path, str] = {}
        self.is_called_off = False
        self._games = games
        self._seed = seed
        self._advance = advance
        self._begun = dict.fromkeys(combinations(files, 2), 0)
        self._wins = dict.fromkeys(self._begun, 0.0)
        self._match_games = min(MATCH_GAMES, 2 * -(-games // (2 * len(files) - 2)))
        self._lock = Lock()

    def next_match(self) -> "Match | None":
        from farkle.analysis.bots.referee import Match

        with self._lock:
            pairs = list(combinations(self.sound, 2))
            if self.is_called_off or not pairs:
                return None
            pair = min(pairs, key=self._begun.__getitem__)
            share = self._begun[pair] * (len(self.sound) - 1) / self._games
            if share >= 1:
                return None
            self._advance(share)
            seed = f"{self._seed} {self._begun[pair]} {[file.name for file in pair]!a}"
            self._begun[pair] += self._match_games
            return Match(pair, self._match_games, seed)

    def record(self, match: "Match", result: "Result") -> None:
        with self._lock:
            self._wins[match.files] += result.wins
            self.printed = result.printed | self.printed
            self.failed = result.failed | self.failed
            self.sound = [file for file in self.sound if file not in self.failed]

    def entrants(self) -> Iterator[Entrant]:
        for file in self.sound if len(self.sound) > 1 else ():
            pairs = [pair for pair in combinations(self.sound, 2) if file in pair]
            games = sum(self._begun[pair] for pair in pairs)
            wins = sum(
                self._wins[pair] if pair[0] == file else self._begun[pair] - self._wins[pair]
                for pair in pairs
            )
            yield Entrant(file.stem, wins / games, wilson_interval(wins, games), games)


def tournament(
    folder: str | Path,
    rules: RulesLike = "classic",
    *,
    games: int = GAMES,
    seed: int | None = None,
    seconds: float = 10,
    threads: int | None = None,
) -> Tournament:
    """Rank the `.py` files of a folder, each with a function `play`. This runs their code.

    Each plays at least `games` games. One that is still thinking after `seconds` of a game fails.
    """
    rules, seed, files = load_rules(rules), checked_seed(seed), _strategy_files(Path(folder))
    Position.start([rules, rules])
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"Cannot play {games} games. Give 1 to {MAX_GAMES:,}.", field="games")
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(
            f"A game cannot be limited to {seconds:g} seconds. Give more than 0, up to a day.",
            field="seconds",
        )
    with (
        tempfile.TemporaryDirectory() as notes,
        Workers(threads) as workers,
        listener().task(f"Running the code of {len(files)} files") as advance,
    ):
        fixtures = _Fixtures(files, games, seed, advance)
        referees = [
            _RefereeProcess(Path(notes, str(n)), rules, seconds) for n in range(workers.threads)
        ]

        def run(worker: int, _workers: int) -> None:
            try:
                while match := fixtures.next_match():
                    fixtures.record(match, referees[worker].play(match))
            finally:
                referees[worker].close()

        try:
            workers.share(workers.threads, run)
        finally:
            fixtures.is_called_off = True
            for referee in referees:
                referee.stop()
    ranking = sorted(fixtures.entrants(), key=lambda entrant: -entrant.win_rate)
    return Tournament(
        tuple(ranking), _faults(fixtures.failed), _faults(fixtures.printed), seed, rules
    )


def _faults(by_file: dict[Path, str]) -> tuple[Fault, ...]:
    return tuple(Fault(file.stem, error) for file, error in sorted(by_file.items()))


def _strategy_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"There is no folder {str(folder)!r}.", field="folder")
    files = sorted(
        file
        for file in folder.resolve().iterdir()
        if file.suffix.lower() == ".py" and file.is_file() and not file.name.startswith(("_", "."))
    )
    if len(files) < 2:
        raise InputError(
            f"A tournament needs two or more .py files, each with a function named play, and "
            f"{str(folder)!r} has {len(files)}.",
            field="folder",
        )
    return files
