"""Strict readers for stored positions. Each raises `ValueError` naming the damaged field."""

from collections.abc import Collection
from typing import Any

from games.rules.house import read_faces, write_faces
from games.rules.interface import RULEBOOK, BadHouseRules, Ending, HouseRules, Ruleset


def require(condition: object, field: str) -> None:
    if not condition:
        raise ValueError(f"The stored position is damaged: {field}.")


def number(value: Any, field: str, low: int, high: int) -> int:
    require(type(value) is int and low <= value <= high, field)
    return int(value)


def text(value: Any, field: str) -> str:
    require(isinstance(value, str), field)
    return str(value)


def choice(value: Any, field: str, options: Collection[str]) -> str:
    require(isinstance(value, str) and value in options, field)
    return str(value)


def letters(value: Any, field: str, options: Collection[str]) -> tuple[str, ...]:
    """A string of distinct letters from `options`."""
    found = tuple(text(value, field))
    require(len(set(found)) == len(found) and set(found) <= set(options), field)
    return found


def fields(data: Any, names: Collection[str]) -> dict[str, Any]:
    require(isinstance(data, dict) and data.keys() == set(names), "its list of fields")
    return dict(data)


def dump_ending(ending: Ending | None) -> str:
    return f"{ending.reason} {''.join(ending.winners)}" if ending else ""


def load_ending(value: Any, reasons: Collection[str], remaining: Collection[str]) -> Ending | None:
    if value == "":
        require(len(remaining) > 1, "ending")
        return None
    reason, _, winners = text(value, "ending").partition(" ")
    require(winners, "ending")
    return Ending(choice(reason, "ending", reasons), letters(winners, "ending", remaining))


def dump_house(house: HouseRules) -> dict[str, Any]:
    """Nothing for the rulebook's game, whose stored form older releases read too."""
    return {} if house == RULEBOOK else {"goal": house.goal, "faces": write_faces(house.faces)}


def load_house(data: Any, rules: Ruleset) -> tuple[HouseRules, Any]:
    """A stored position's house rules, and its other fields."""
    if not isinstance(data, dict) or not data.keys() >= {"goal", "faces"}:
        return RULEBOOK, data
    others = dict(data)
    goal, faces = others.pop("goal"), read_faces(text(others.pop("faces"), "faces"))
    require(goal is None or type(goal) is int, "goal")
    try:
        return rules.with_house_rules(number(data.get("players"), "players", 2, 4), goal, faces).house, others
    except BadHouseRules as error:
        raise ValueError("The stored position is damaged: its house rules.") from error
