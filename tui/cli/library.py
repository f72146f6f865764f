"""Commands that read a DM's own monsters and parties."""

from pathlib import Path

import click

from engine.creatures.ascending import armor_class_text
from engine.creatures.casters import describe_spells
from engine.creatures.classes import describe_classes
from engine.creatures.fields import FIELDS, describe_attacks
from engine.refusal import Refusal
from saves.fights import Fights
from saves.library import SavedLibrary
from tui.cli.root import chosen_rules, json_option, main, say, say_json, typed_input, warn

_FILE = click.Path(path_type=Path, readable=False)
_edition_option = click.option("--rules", "preset", metavar="PRESET", help="Whose bestiary names are matched with.")
# The lines of a sheet that `read` prints under a creature's numbers.
_SPECIALS = ("Or", "Powers", "Nature", "Heals", "Immune", "Resists", "Takes half")


@main.command()
@click.argument("file", type=_FILE, required=False)
@_edition_option
@json_option
def read(file: Path | None, preset: str | None, as_json: bool) -> None:
    """Show what Barrow understands of the monsters in a file, a folder of notes or standard input."""
    from engine.statlines.creatures_in import MAX_TEXT, creatures_in, monster_parts
    from engine.views.details import sheet_facts
    from engine.weapons.armory import describe_weapon
    from saves.importing.monsters import read_creatures
    from tui.cli.progress import shown_progress

    library, rules = SavedLibrary(), chosen_rules(preset)
    edition = rules.edition
    own = library.monsters(edition), library.weapons(), library.spells(edition)
    if file and str(file) != "-":
        with shown_progress() as progress:
            readings, notes = read_creatures(file, edition, *own, progress)
    else:
        readings, notes = creatures_in(monster_parts(typed_input().read(MAX_TEXT + 1)), edition, *own)
    for note in notes:
        warn(note)
    if as_json:
        say_json([reading.as_json() for reading in readings])
        return
    for reading in readings:
        sheet = reading.sheet
        facts = [
            armor_class_text(sheet.ac, rules),
            describe_classes(sheet.classes) or f"HD {sheet.hd}",
            f"hp {', '.join(map(str, reading.hp or ['rolled']))}",
        ]
        facts.append(describe_attacks(sheet.attacks) or ", ".join(map(describe_weapon, sheet.weapons)) or "no attack")
        if sheet.is_undead:
            facts.append(f"{sheet.undead} undead")
        if sheet.needs_plus:
            facts.append(f"needs {FIELDS['needs'].show(sheet)}")
        if sheet.spells:
            facts.append(f"spells {describe_spells(sheet.spells)}")
        say(f"{reading.count} {sheet.name}: {'; '.join(facts)}")
        for label, fact in sheet_facts(sheet, rules):
            if label in _SPECIALS:
                say(f"  {label}: {fact}")
        for doubt in reading.doubts:
            say(f"  ? {doubt}")


@main.command("import")
@click.argument("file", type=_FILE, required=False)
@click.option("--party", metavar="NAME", help="The file is a party, to be saved under this name.")
@click.option("--adventure", metavar="NAME", help="The file is a module. Prepare each room, with any --party in it.")
@click.option("--template", type=click.Choice(["monsters", "party"]), help="Write a CSV sheet to fill in, to FILE.")
@click.option("--replace", "overwrite", is_flag=True, help="With --party: overwrite what play has changed.")
@_edition_option
def import_file(
    file: Path | None,
    party: str | None,
    adventure: str | None,
    template: str | None,
    overwrite: bool,
    preset: str | None,
) -> None:
    """Bring monsters, or a party, into your library."""
    from saves.importing import templates
    from saves.importing.into_library import import_monster_file, import_party_file
    from tui.cli.progress import shown_progress

    library = SavedLibrary()
    if overwrite and (party is None or adventure is not None):
        raise click.UsageError("--replace goes with a party's file and --party.")
    if template and file:
        templates.write_template("party" if template == "party" else "monsters", file)
        say(f"Wrote {file}. Fill it in, and then import it.")
    elif template:
        click.echo(templates.template("party" if template == "party" else "monsters"), nl=False)
    elif file is None:
        raise Refusal("Name a file to import. For a sheet to fill in: barrow import --template monsters monsters.csv")
    elif adventure is not None:
        from tui.cli.adventures import import_module_file

        import_module_file(file, adventure, party or "", preset)
    elif party is not None:
        rules = chosen_rules(preset) if preset else library.party_rules(party, chosen_rules(None))
        done = import_party_file(Fights(), file, party, rules, overwrite, bool(preset))
        say("\n".join(map(str, done.report)))
        if done.can_replace:
            say("To set them back to what the file has, import again with --replace.")
        if done.has_changed:
            say(f'To take this import back: barrow do "{done.camp.name}" "strike {done.entry}"')
        warn(done.camp.warning)
    else:
        with shown_progress() as progress:
            report = import_monster_file(library, file, chosen_rules(preset).edition, progress)
        say("\n".join(map(str, report)))
        warn(library.warning())
