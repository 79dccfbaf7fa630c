"""The first course, as the pages show it. Its content is in `experiments/course.py`."""
