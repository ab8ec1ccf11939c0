"""Compare: several runs race on the same data, to one finish line."""

from linreg.analysis import races
from linreg.charts.style import EXACT, RUNS, TRUTH
from linreg.ui import figures, notes, player, race_controls, state
from linreg.ui.results import downloads
from linreg.wording.cautions import model_notes
from linreg.wording.races import standings, verdicts

with notes.refusals():
    session = state.session()
    analysis = session.analysis()
    race = races.runners(session.recipe, analysis)
    race_controls.bar(race)
    notes.show(model_notes(analysis), "compare", most=1)
    outcomes = race_controls.run(analysis, race)
    player.show_race(outcomes)
    figures.table(standings(outcomes), (*RUNS[: len(race)], EXACT, TRUTH), explained=True)
    notes.show(state.cached("verdicts", tuple(race), lambda: verdicts(outcomes)), "verdicts")
    race_controls.repeat(analysis, outcomes)
    downloads.offer("race", analysis.table)
