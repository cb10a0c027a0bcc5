"""Hypothesis strategies for edits that a designer could make: any option, cell or column, over its whole range."""

from hypothesis import strategies as st

from analyzer.inputs.shipped import shipped
from sims.core import Choice, Many, Parts, Ref, Switch, Whole


def texts(cell, tables):
    if isinstance(cell, Whole):
        ends = st.sampled_from([str(cell.low), str(cell.high), *cell.words])
        return ends | st.integers(cell.low, cell.high).map(str)
    if isinstance(cell, Switch):
        return st.sampled_from(["on", "off"])
    if isinstance(cell, Choice):
        return st.sampled_from(list(cell.choices))
    if isinstance(cell, Ref):
        return st.sampled_from([row["id"] for row in tables[cell.table]] + (["none"] if cell.optional else []))
    if isinstance(cell, Parts):
        return st.tuples(*(texts(part, tables) for part in cell.parts)).map(":".join)
    if isinstance(cell, Many):
        return st.lists(texts(cell.each, tables), min_size=cell.fewest, max_size=cell.most).map(" ".join)
    return st.sampled_from(["x", "1", "none"])


def random_changes(game):
    tables = shipped(game).tables
    kinds = [st.tuples(st.just(name), texts(cell, tables)) for name, cell in game.options.cells().items()]
    for table in game.tables:
        rows = st.just("all") | st.sampled_from([row["id"] for row in tables[table.name]])
        for column, cell in table.row.cells().items():
            if column not in ("id", "source", "name"):
                keys = rows.map(lambda row, table=table, column=column: f"{table.name}.{row}.{column}")
                kinds.append(st.tuples(keys, texts(cell, tables)))
    return st.lists(st.one_of(kinds).map("=".join), min_size=1, max_size=5)
