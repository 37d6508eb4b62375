"""Faults, and audits of what they leave behind. docs/benchmarks.md has the figures."""
