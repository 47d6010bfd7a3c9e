"""Chances and rates as a reader sees them."""


def percent(chance: float, exact: bool) -> str:
    """A chance, such as "41.7%" or "≈42%". Only a certainty is written as 0% or 100%."""
    if not exact:
        return f"≈{min(max(chance, 0.01), 0.99):.0%}" if chance >= 0.005 else "≈0%"
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def rate_percent(rate: float) -> str:
    """A measured rate. Those under hard rules are tiny, and get another digit."""
    return f"{rate:.2%}" if 0 < rate < 0.01 else f"{rate:.1%}"
