"""Averages and units as the results put them."""

from draftcast.modelling.advice.phrases import counted


def unit_of(goal: str) -> str:
    return "interactions" if goal == "engagement" else goal


def on_average(value: float) -> str:
    """With a decimal where it is small."""
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}".removesuffix(".0") if value >= 0.05 else f"{value:.1g}"


def amount(value: float, goal: str) -> str:
    return counted(1, goal) if on_average(value) == "1" else f"{on_average(value)} {unit_of(goal)}"
