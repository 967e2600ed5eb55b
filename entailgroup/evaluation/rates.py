"""Precision, recall and F from counts."""


def rates(correct: int, predicted: int, gold: int) -> tuple[float, float, float]:
    """Finding nothing is perfect where there is nothing to find, and scores zero anywhere else."""
    if not predicted and not gold:
        return 1.0, 1.0, 1.0
    return correct / max(predicted, 1), correct / max(gold, 1), 2 * correct / (predicted + gold)
