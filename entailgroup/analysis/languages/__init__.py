"""What differs between languages. A new one needs only a `Lexicon` in lexicons.py."""
