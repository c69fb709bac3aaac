"""Well-behaved tables, each in a channel of its own, and their cost against the floor."""

import random

from benchmarks.crowd.figures import Report, costs, service
from benchmarks.crowd.floor import cpu_against_the_floor
from benchmarks.crowd.party import Party, Tally
from benchmarks.crowd.process import Process
from benchmarks.crowd.seeding import seed_tables
from benchmarks.crowd.trial import Trial, say


async def measure(trial: Trial, tables: int, seats: int = 2, *, floor: bool = True) -> Report:
    chance, tally = random.Random(0), Tally()
    stages = [chance.random() for _ in range(tables)]
    seeded = await seed_tables(trial.discord, trial.database, stages, seats)
    parties = [Party(trial.discord, table, tally, trial.seconds_of_patience) for table in seeded]
    cpu: Report = {}

    async def time_the_cpu(bot: Process) -> None:
        cpu.update(await cpu_against_the_floor(trial, parties, bot))

    stretch = await trial.run(parties, first=time_the_cpu if floor else None)
    say("Checking the database")
    report = service(stretch, tally, await trial.findings(parties)) | costs(stretch)
    report["rematches"] = sum(len(set(p.witness.frames) - {p.seeded.table.id}) for p in parties)
    return report | cpu
