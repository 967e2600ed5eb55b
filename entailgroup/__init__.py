"""Group sentences by meaning."""
