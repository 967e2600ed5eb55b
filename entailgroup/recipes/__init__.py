"""Recipes: each is a list of features and a learner."""

from entailgroup.recipes.book import RECIPES, Recipe, find_recipe
from entailgroup.recipes.transformer import PairFeatures

__all__ = ["RECIPES", "PairFeatures", "Recipe", "find_recipe"]
