import pytest
from hypothesis import HealthCheck, settings

import sgeexpr
from tests.recorded import CAMPUS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def campus():
    return sgeexpr.Cluster.load(CAMPUS / "dump")
