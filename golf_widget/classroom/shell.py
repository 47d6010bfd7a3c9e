"""A notebook's cells, run by IPython as in a kernel, but with nothing shown."""

import re
from functools import partial
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from .steps import Overrun, Result, Steps

_ONLY_A_CHECK = re.compile(r"\s*(\w+\.)*check\(.*\)\s*")


class _Shell(InteractiveShell):
    async def run_code(self, code_obj: Any, result: Any = None, **options: Any) -> bool:
        """Go on after a statement that fails, so that it costs only what depends on it."""
        earlier = result.error_in_exec
        await super().run_code(code_obj, result, **options)  # type: ignore[no-untyped-call]
        is_out_of_time = isinstance(result.error_in_exec, Overrun)
        result.error_in_exec = earlier or result.error_in_exec
        return is_out_of_time

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass

    def enable_gui(self, gui: object = None) -> None:
        """%matplotlib asks for this."""


class Notebook:
    def __init__(self, steps: Steps) -> None:
        self._steps, self._shell = steps, _Shell.instance(ast_node_interactivity="none")
        self.names: dict[str, Any] = self._shell.user_ns

    def run(self, number: int, source: str, seconds: float) -> None:
        """A learner's own call of `check` would only take time."""
        if source.strip() and not _ONLY_A_CHECK.fullmatch(source):
            self._steps.take(f"cell {number}", seconds, partial(self._run, source), always=True)

    def _run(self, source: str, _: Result) -> None:
        self._shell.run_cell(source).raise_error()  # type: ignore[no-untyped-call]
