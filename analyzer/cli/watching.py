"""`playtest watch`, which runs another command again and again."""

from __future__ import annotations

from typing import Annotated, Any

import typer

from analyzer.cli.output import BAD_INPUT, FAILED_CHECK, INTERRUPTED, passing_errors_on
from analyzer.errors import InputError
from analyzer.render.progress import notify

SETTINGS = {"allow_interspersed_args": False}
"""Every word from the question on is that question's."""


def watch(
    context: typer.Context,
    words: Annotated[
        list[str], typer.Argument(metavar="QUESTION...", help="Such as: balance brew --rules brew.xlsx --by character")
    ],
) -> None:
    """Ask again whenever the rules are saved, and see what moved."""
    try:
        from analyzer.tools.watch import Watch, watched_question

        parent: Any = context.parent
        name = watched_question(words[0])
        command = parent.command.get_command(parent, name)
        asked = command.make_context(name, words[1:], parent)

        def ask() -> None:
            try:
                with passing_errors_on():
                    command.invoke(asked)
            except typer.Exit as ending:
                if ending.exit_code != FAILED_CHECK:
                    raise

        for _ in Watch(asked.params.get("game"), asked.params).answers(ask):
            pass
    except InputError as error:
        notify(f"Error: {error}")
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt:
        notify("Stopped watching.")
        raise typer.Exit(INTERRUPTED) from None
