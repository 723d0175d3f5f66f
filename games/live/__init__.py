"""Getting changes to open pages."""
