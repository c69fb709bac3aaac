from argparse import Namespace

from bot import replay_file
from games.core.game import Seat
from games.core.options import spelled
from games.core.playthrough import Playthrough
from games.core.scene import code_of, named
from games.core.words import count, numeral, quoted


def main(arguments: Namespace) -> None:
    replay = replay_file.read(arguments.file)
    positions = replay_file.positions(replay)
    end = positions[-1]

    def name(seat: Seat) -> str:
        sitter = replay.seats[seat]
        return f"{seat + 1} " + (f"computer ({sitter.computer})" if sitter.computer else quoted(sitter.name))

    options = ", ".join(f"{option}={spelled(value)}" for option, value in sorted(replay.options.items()))
    print(f"{end.box.name}, table {replay.table} ({options})\n")
    for number, (before, (seat, code)) in enumerate(zip(positions, end.moves, strict=False), 1):
        print(f"{number:>4}. {name(seat)}: {_label(before, seat, code)}")
    print(f"\n{named(end.outcome.reason, name) if end.outcome else 'The game ended when its people left.'}")
    for seat, sitter in sorted(enumerate(replay.seats), key=lambda pair: pair[1].place):
        score = "" if sitter.score is None else f", {end.box.score_name}: {numeral(sitter.score)}"
        print(f"Place {sitter.place}: {name(seat)}{score}{', forfeited' if sitter.leaver else ''}")
    print(f"\nChecked: the deal, the dice and all {count(len(end.moves), 'move')} follow from the seed.")
    print(f"The table should have shown: deal {replay.seed_hash}")


def _label(position: Playthrough, seat: Seat, code: str) -> str:
    choice = next(choice for choice in position.scene(seat).choices if code_of(choice) == code)
    return ", ".join(step.label.removesuffix("…") for step in choice if not step.navigates)
