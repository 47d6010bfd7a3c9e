"""The best line with the stock known: plain.py to read, and a compiled twin for speed."""
