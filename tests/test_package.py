import subprocess
import sys


def test_names_load_on_first_use():
    code = """
import sys
import golf_widget as golf
golf.deal(1)
print(sorted({"numpy", "numba", "pandas", "traitlets", "golf_widget.solver"} & set(sys.modules)))
print(golf.strategies.leftmost.__name__, golf.course.deals.FIRST_GAME, hasattr(golf, "slove"))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines() == ["[]", "leftmost 505 False"]
