"""Turn the files that came back into submissions."""
