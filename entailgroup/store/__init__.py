"""The one owner of a run's folder: its format, loading, saving, checkpoints and exports."""
