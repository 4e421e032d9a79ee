"""A fixture for tests whose answers were recorded in UTC."""

import time

import pytest


@pytest.fixture(autouse=True, scope="module")
def in_utc():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()
