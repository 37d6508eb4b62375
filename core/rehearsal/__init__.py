"""The offline model that stands in until a real one is connected."""
