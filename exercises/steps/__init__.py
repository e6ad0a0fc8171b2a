"""Runs of steps, with their mistakes, that several families share."""
