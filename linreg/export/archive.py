"""The scripts in a zip, with the data that they read."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from linreg.aliases import Progress
from linreg.analysis import Outcome
from linreg.data import from_arrays
from linreg.export import delimited
from linreg.export.script_parts import stored_coordinates
from linreg.export.scripts import scripts


def archive(outcome: Outcome, progress: Progress) -> bytes:
    analysis, out = outcome.analysis, io.BytesIO()
    names = [*(term.name for term in analysis.design.terms), analysis.design.target]
    tables = {"data.csv": (analysis.problem.X, analysis.problem.y), "held_out.csv": analysis.training.held_out}
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as files:
        texts = scripts(outcome)
        if any("coordinates.json" in text for text in texts.values()):
            texts["coordinates.json"] = stored_coordinates(outcome)
        for name, text in texts.items():
            files.writestr(name, text)
        for name, rows in tables.items():
            if rows is not None:
                with files.open(name, "w") as stream:
                    stream.writelines(delimited.lines(from_arrays(names, [*rows[0].T, rows[1]]), progress))
    return out.getvalue()
