"""Analyse each sentence once.

A *view* is a function that lists what a parsed sentence holds of one kind, as readable keys: its words,
its subjects, its numbers. A `Corpus` stores the views of many sentences as arrays.
"""
