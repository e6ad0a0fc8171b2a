"""What a problem is: the model, the solver, answer forms, tolerance, families and the stored set."""
