"""Choose the pairs that are worth scoring."""
