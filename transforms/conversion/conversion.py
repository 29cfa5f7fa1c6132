from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Era, Finding, Project, rule

_ON_COMPAT = (
    Sign.SETS_LEGACY_KERAS | Sign.TF_KERAS | Sign.DISABLES_EAGER | Sign.GRAPH | Sign.V1_ALIAS
)


@rule("conversion", project=True)
def report_broken_programs(project: Project) -> Iterator[Finding]:
    """A program is converted whole, or stays on `compat`.

    With a `--target`, this names the programs that can be converted, those that wait for others,
    and the functions that no converted program runs and that could not be converted. With any
    target, it reports an old program that imports a converted module.
    """
    facts, programs = project.facts.facts, project.facts.programs
    converted = [path for path in facts if facts[path].signs & Sign.CONVERTED]
    for entry in sorted({*programs.importing(*converted)}.difference(converted)):
        modules = [entry, *programs.imported_by(entry)] if facts[entry].is_entry else []
        is_old = any(facts[path].signs & _ON_COMPAT for path in modules)
        if modules and (is_old or facts[entry].era is Era.TF1_GRAPH):
            shared = next(path for path in modules if facts[path].signs & Sign.CONVERTED)
            yield project.document(entry).manual(
                (0, 0),
                f"this program was not converted, and no longer works with `{shared}`, which was. "
                "Port it by hand, or take the conversion back and name it with --program too",
                said_once=True,
            )
