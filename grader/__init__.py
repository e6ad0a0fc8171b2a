"""Read submissions, parse answers, mark, report."""
