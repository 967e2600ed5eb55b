"""Compare pairs in bulk. A feature maps a block of pairs to one value for each."""
