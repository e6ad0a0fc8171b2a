"""How things read: Jinja sources and the code that turns them into pages."""
