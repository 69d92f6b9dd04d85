from ..plain.conftest import process_left_alone  # noqa: F401
