"""Turn features into probabilities of entailment and contradiction."""
