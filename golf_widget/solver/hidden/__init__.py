"""Odds with the stock hidden: plain_odds.py to read, and a compiled twin. It sees only Views."""
