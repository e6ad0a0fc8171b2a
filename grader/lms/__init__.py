"""Read an LMS's response exports and write its gradebook files."""
