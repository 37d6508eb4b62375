"""People, their workspaces, and the handle that walls one workspace in."""
