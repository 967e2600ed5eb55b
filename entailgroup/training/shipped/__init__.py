"""The making of each shipped model. In a clone, `python -m entailgroup.training.shipped DATA` makes all."""
