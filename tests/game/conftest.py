from tests.support.consists import yard  # noqa: F401
