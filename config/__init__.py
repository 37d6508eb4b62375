"""Settings and provider profiles."""
