"""The compiled machinery behind `odds` and `expert`. It is given a View, never a State."""
