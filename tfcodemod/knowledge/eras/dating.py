"""Collects, for each program, the proofs and hints that lie outside its names and style."""

import posixpath
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from tfcodemod.analysis.project.import_graph import ImportGraph
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.reach import Reached
from tfcodemod.knowledge.eras.pins import Installers, claims_in
from tfcodemod.knowledge.eras.releases import (
    ANY,
    NO_LIMIT,
    TENSORFLOW_2,
    Claim,
    Claims,
    claims_of_date,
)


class Records(NamedTuple):
    """What the project records beside its code."""

    pins: Mapping[str, str]  # the text of each file that holds some, a notebook's commands too
    unchanged_before: Mapping[str, date]  # of modules and of those files


class Dating(NamedTuple):
    proofs: Claims
    history: Claims  # proofs too, but code for a preview can be older than its release
    hints: Claims
    reached: Reached
    predates_tensorflow_2: bool  # the code does, whatever became of its pins

    @property
    def known(self) -> Claims:
        return self.proofs.plus(self.history)


def datings_of(
    outlines: Mapping[str, Outline],
    graph: ImportGraph,
    records: Records,
    reached: Mapping[str, Reached],
) -> dict[str, Dating]:
    days = records.unchanged_before
    changed = graph.gathered({path: days.get(path, date.max) for path in outlines}, join=max)
    syntax = graph.gathered(
        {path: (it.least_python, path) for path, it in outlines.items()}, join=max
    )
    installers = Installers(
        {
            path: text
            for path, text in records.pins.items()
            if path not in outlines or path.endswith(".py")
        }
    )
    datings = {}
    for path in graph.entries:
        proofs, hints, files = installers.of_folder(posixpath.dirname(path))
        if own := _of_notebook(path, outlines[path], records):
            pinned = {claim.package for claim in own}
            proofs = own.plus(claim for claim in proofs if claim.package not in pinned)
        minor, newest = syntax[path]
        if minor:
            source = f"{newest} has syntax of Python 3.{minor}"
            proofs = proofs.plus([Claim("python", (3, minor), NO_LIMIT, source)])
        day = max([changed[path], *(days.get(file, date.max) for file in files)])
        datings[path] = Dating(
            proofs=proofs,
            history=Claims(claims_of_date(day)),
            hints=hints,
            reached=reached.get(path, Reached()),
            predates_tensorflow_2=bool(Claims(claims_of_date(changed[path])).before(TENSORFLOW_2)),
        )
    return datings


def _of_notebook(path: str, outline: Outline, records: Records) -> Claims:
    claims = [] if path.endswith(".py") else list(claims_in(records.pins.get(path, ""), path))
    if (kernel := (outline.kernel[0], outline.kernel[1])) != ANY:
        claims.append(
            Claim("python", kernel, kernel, "its kernel was Python {}.{}".format(*kernel))
        )
    return Claims(claims)
