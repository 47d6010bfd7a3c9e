"""Many games at once: comparing strategies, and the census of what can be won."""
