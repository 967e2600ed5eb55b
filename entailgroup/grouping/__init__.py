"""Turn scored pairs into a graph, and the graph into named groups."""
