"""`tfcodemod rules`."""

import textwrap

import click

from tfcodemod.engine.catalogue import Catalogue, built_in_rules, conversion_rules, conversions
from tfcodemod.engine.plugins import load_rules


@click.command()
@click.argument("name", required=False)
@click.option(
    "--rules",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    help="A Python file of your own rules.",
)
def rules(name: str | None, files: tuple[str, ...]) -> None:
    """List the rules, or explain one rule or group."""
    catalogue = Catalogue(
        [*built_in_rules(), *conversion_rules(conversions().values()), *load_rules(files)]
    )
    if name:
        for rule in (catalogue.rules[found] for found in catalogue.expand([name])):
            click.echo(f"{click.style(rule.name, bold=True)} ({rule.group})\n\n{rule.doc}\n")
        return
    width = max(map(len, catalogue.rules)) + 4
    for group in dict.fromkeys(rule.group for rule in catalogue.rules.values()):
        click.secho(group, bold=True)
        for rule in catalogue.rules.values():
            if rule.group == group:
                head = f"  {rule.name}".ljust(width)
                lines = textwrap.wrap(rule.summary, 100 - width) or [""]
                click.echo(head + f"\n{' ' * width}".join(lines))
