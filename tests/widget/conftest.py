import pytest
from support.page import Page

import golf_widget as golf


@pytest.fixture
def open_table():
    """Make a table and a stand-in page for it."""
    tables = []

    def opened(*arguments, **traits):
        tables.append(golf.GolfWidget(*arguments, **traits))
        return tables[-1], Page(tables[-1])

    yield opened
    for table in tables:
        table.close()
