from hypothesis import settings

# The same examples on every run, and no deadline: speed belongs to the benchmarks.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
