"""The features of the published systems, one module for each, and the rewriting that Malakasiotis needs."""
