"""Compare: several runs race on the same data, with the exact answer as the finish line."""

from linreg.analysis import races
from linreg.charts.style import EXACT, RUNS, TRUTH
from linreg.ui import figures, notes, player, race_controls, state

with notes.refusals():
    session = state.session()
    analysis = session.analysis()
    race = races.runners(session.recipe, analysis)
    race_controls.bar(race)
    notes.show(analysis.notes, "compare", most=1)
    outcomes = state.outcomes(analysis, race)
    player.show_race(outcomes)
    figures.table(races.standings(outcomes), (*RUNS[: len(race)], EXACT, TRUTH))
    notes.show(races.verdicts(outcomes), "verdicts")
    race_controls.repeat(analysis, race)
