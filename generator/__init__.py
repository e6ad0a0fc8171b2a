"""Draw fair variants, build a set, write each output format."""
