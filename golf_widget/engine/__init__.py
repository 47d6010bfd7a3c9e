"""The rules of Golf, in pure Python: cards, positions, games and their text formats."""
