import os

import pytest
from hypothesis import settings

from support import WHY_NO_ROS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["ROS_DOMAIN_ID"] = str(30 + os.getpid() % 70)
os.environ.pop("ROS_STATIC_PEERS", None)


def pytest_collection_modifyitems(items):
    for item in items:
        if WHY_NO_ROS and item.get_closest_marker("ros"):
            item.add_marker(pytest.mark.skip(reason=WHY_NO_ROS))
