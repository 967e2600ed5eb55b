"""Write a run's folder and its summary."""
