"""Tests, stand-in servers and benchmarks."""
