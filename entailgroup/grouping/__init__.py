"""Join sentences into facts, facts into events, and events into topics, all on the one linkage."""
