"""Join facts into events, and events into topics."""
