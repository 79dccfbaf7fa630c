import os

from hypothesis import HealthCheck, settings

# Test workers share the cores, so threads within each would only fight over them.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
