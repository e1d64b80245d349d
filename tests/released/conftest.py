import pytest

from lab.released.release import RELEASES, Release


@pytest.fixture(params=RELEASES)
def release(request):
    return Release(request.param)
