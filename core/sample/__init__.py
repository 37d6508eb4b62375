"""The sample book. Its text and its plan are model-written."""
