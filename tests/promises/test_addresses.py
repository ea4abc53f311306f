"""Every released address and parameter keeps working.

`released_addresses.json` has each view of the first release, with the parameters that changed it
and their values: every option of a menu, and both ends of a range. Add to it. A view may leave it
only once CHANGELOG.md gives its successor, and `lessons/migration.py` takes stored lessons there.
"""

import json
from pathlib import Path

import pytest

from explorer.views import spec
from explorer.views.headless import HeadlessPage, split_address

RELEASED = json.loads(Path(__file__).with_name("released_addresses.json").read_bytes())


@pytest.mark.parametrize("address", RELEASED)
def test_a_released_address_opens_and_takes_every_released_value(address):
    path, values = split_address(address)
    page = HeadlessPage(values)
    assert spec.load(path).run(page).frames
    assert page.rejected == {}
    assert {name: page.settings.get(name) for name in values} == values
    assert set(RELEASED[address]) - set(page.params) == set()
    for name, released_values in RELEASED[address].items():
        param = page.params[name]
        assert [param.format(param.parse(text)) for text in released_values] == released_values
