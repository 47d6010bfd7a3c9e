"""Shared by the tests and the benchmarks that need a browser."""
