"""Says which of the values behind an answer are stand-ins."""

from __future__ import annotations

from analyzer.inputs.rules import Rules
from analyzer.inputs.stand_ins import guessed_columns
from analyzer.render import numbers


def stand_in_columns(rules: Rules, table: str) -> list[str]:
    """The columns in which some cell is a stand-in, in the table's order."""
    used = {column for columns in rules.stand_in_cells[table].values() for column in columns}
    return [column for column in guessed_columns(rules.game.table(table)) if column in used]


def _part_left(rules: Rules, table: str) -> str:
    """Such as "3 of the 32 potions" or "the potions (their herb and shroom)". Empty if all of the table is ours."""
    rows, total = rules.stand_in_cells[table], len(rules.book.tables[table])
    every, columns = guessed_columns(rules.game.table(table)), stand_in_columns(rules, table)
    phrase = f"the {table}" if len(rows) == total else f"{len(rows)} of the {total} {table}"
    notes = []
    if len(columns) < len(every):
        notes.append(f"their {numbers.joined(columns, len(columns))}")
    if typed := sum(len(columns) - len(each) for each in rows.values()):
        notes.append(f"but for {numbers.counted(typed, 'value')} of yours")
    if notes:
        return f"{phrase} ({', '.join(notes)})"
    return "" if len(rows) == total else phrase


def stand_in_clauses(rules: Rules) -> list[str]:
    """One on the cards and one on the rules, each only if a stand-in is left."""
    left = {table: _part_left(rules, table) for table in rules.stand_in_tables}
    partly, whole = [phrase for phrase in left.values() if phrase], [table for table in left if not left[table]]
    if whole:
        whole[0] = f"the {whole[0]}"
    parts = []
    if left:
        # A long list is cut at its end, and never among the tables that the user has begun to replace.
        tables = numbers.joined(partly + whole, max(8, len(partly) + 1)).replace("_", " ")
        parts.append(f"{tables} are stand-ins, not the published ones")
    if rules.stand_in_options:
        assumed = numbers.counted(len(rules.stand_in_options), "rule")
        parts.append(f"{assumed} had to be assumed")
    return parts


def stand_in_line(rules: Rules, takes_robust: bool = True) -> list[str]:
    """The caution that ends an answer, or nothing if no stand-in is left."""
    clauses = stand_in_clauses(rules)
    hint = " (--robust tries other readings)" if takes_robust and rules.stand_in_options else ""
    return [f"Caution: {'; '.join(clauses)}{hint}."] if clauses else []
