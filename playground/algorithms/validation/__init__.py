"""Ways to judge, tune and compare any classifier."""
