"""The steps that plan, write, review and remember a chapter."""
