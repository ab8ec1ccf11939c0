"""The scripts in a zip, with the data that they read."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from linreg.aliases import Progress
from linreg.analysis import Outcome
from linreg.analysis.x_from_y import unknowns
from linreg.data import from_arrays
from linreg.data.table import unique
from linreg.export import delimited
from linreg.export.script_parts import stored_coordinates
from linreg.export.scripts import scripts


def archive(outcome: Outcome, progress: Progress) -> bytes:
    analysis, out = outcome.analysis, io.BytesIO()
    design, training = analysis.design, analysis.training
    names = unique([*(term.export_name for term in design.terms), design.response.export_name, "weight"])
    names = (*names[:-2], names[-1], names[-2]) if design.weighting else names[:-1]
    weights = design.weights_of(slice(None) if training.fitted is None else training.fitted)
    tables = {"data.csv": (analysis.problem.X, analysis.problem.y, weights), "held_out.csv": training.held_out}
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as files:
        texts = scripts(outcome)
        if any("coordinates.json" in text for text in texts.values()):
            texts["coordinates.json"] = stored_coordinates(outcome)
        for name, text in texts.items():
            files.writestr(name, text)
        for name, rows in tables.items():
            if rows is not None:
                X, y, weights = rows
                columns = [*X.T, y] if weights is None else [*X.T, weights, y]
                with files.open(name, "w") as stream:
                    stream.writelines(delimited.lines(from_arrays(names, columns), progress))
        if (lacking := unknowns(analysis)).any():
            columns = [analysis.table.rows[lacking].astype(float), design.response.values(analysis.table, lacking)]
            with files.open("unknowns.csv", "w") as stream:
                stream.writelines(delimited.lines(from_arrays(unique(["row", names[-1]]), columns), progress))
    return out.getvalue()
