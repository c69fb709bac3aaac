"""Well-behaved tables, each in a channel of its own, and their cost against the floors."""

import random

from benchmarks.crowd.figures import Report, costs, ratio, service
from benchmarks.crowd.floor import floor_cpu_ms_per_move
from benchmarks.crowd.party import Party, Tally
from benchmarks.crowd.seeding import seed_tables
from benchmarks.crowd.trial import Trial, say

PICTURES_FOR_THE_FLOOR = 50
ENCODER_OF_EACH_FLOOR = {"floor": "pillow", "own_encoder_floor": "own"}


async def measure(trial: Trial, tables: int) -> Report:
    chance, tally = random.Random(0), Tally()
    seeded = await seed_tables(trial.discord, trial.database, [chance.random() for _ in range(tables)])
    parties = [Party(trial.discord, table, tally, trial.seconds_of_patience) for table in seeded]
    stretch, sample = await trial.run(parties)
    say("Checking the database")
    report = service(stretch, tally, await trial.findings(parties)) | costs(stretch)
    report["rematches"] = sum(len(set(p.witness.frames) - {p.seeded.table.id}) for p in parties)
    say("Measuring the floors")
    pictures = [each.table.play.scene(None).picture for each in seeded[:PICTURES_FOR_THE_FLOOR]]
    for name, encoder in ENCODER_OF_EACH_FLOOR.items():
        floor = await floor_cpu_ms_per_move(trial.discord, trial.folder, sample, pictures, encoder)
        report[f"{name}_cpu_ms_per_move"] = floor and round(floor, 3)
        report[f"times_the_{name}"] = ratio(report["cpu_ms_per_move"], floor)
    return report
