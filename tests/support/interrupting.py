"""Presses Ctrl-C at a chosen point of a question."""

import pytest

import analyzer
from analyzer.engine.executor import Executor


def interrupted(when, question, *arguments, **options):
    """The answer so far, after Ctrl-C just before the first variant for which `when` holds."""
    prepare = Executor.prepare

    def prepare_or_stop(self, variant, note):
        if when(variant):
            raise KeyboardInterrupt
        prepare(self, variant, note)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Executor, "prepare", prepare_or_stop)
        with pytest.raises(analyzer.Interrupted) as stopped:
            question(*arguments, **options)
    return stopped.value.answer
