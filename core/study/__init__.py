"""Reading a manuscript that was brought in: into memory, into a plan to write on from, and into an analysis."""
