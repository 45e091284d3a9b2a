"""Time zones as plans name them: ET, UTC+2, Berlin time, Europe/Paris."""

import re
from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from draftcast.history.files.plans.questions import ZoneNeededError
from draftcast.history.times import zone_in

_REGIONS = {
    "America/New_York": "et eastern",
    "America/Chicago": "ct central",
    "America/Denver": "mt mountain",
    "America/Los_Angeles": "pt pacific",
    "Europe/London": "uk",
    "Europe/Berlin": "central_european",
    "Asia/Tokyo": "japan 日本時間",
}
_CITY = re.compile(r"(?:Africa|America|Asia|Australia|Europe|Pacific)/(\w+)")
_PADDING = re.compile(r"\b(?:in|us|standard|daylight|time|zone)\b(?!/)|[()\[\]]")
_OFFSET = re.compile(r"(?:[a-z]{3,4})?_?[+-]\d[\d:]*|[a-z]{3,4}")
_ABBREVIATION = re.compile(r"(?!POST|NEXT|LAST|TEXT|SAT)[A-Z]{2,3}T")


def is_zone(name: str) -> bool:
    """Also an abbreviation that several zones share, such as CST."""
    return bool(_clear_zone(name) or _ABBREVIATION.fullmatch(name.strip(" ()[]")))


def split_zone(header: str) -> tuple[str, str]:
    """A header without the zone that it names in brackets or at its end, and that zone's name."""
    for bracket in re.finditer(r"[(\[]([^()[\]]*)[)\]]", header):
        if name := next(filter(is_zone, [*bracket[1].split(","), *bracket[1].split()[-1:]]), None):
            return header.replace(bracket[0], " "), name.strip()
    for gap in re.finditer(r"[\s_,]+", header):
        if is_zone(header[gap.end() :]):
            return header[: gap.start()], header[gap.end() :]
    return header, ""


def zone_meant(name: str, own: tzinfo, answers: Mapping[str, tzinfo]) -> tzinfo:
    """A shared abbreviation means the account's own zone where that goes by it. Any other is asked about."""
    name = name.strip(" ()[]")
    if zone := (answers.get(name) or _clear_zone(name)) if name else own:
        return zone
    if name.upper() in {datetime(2025, month, 1, tzinfo=own).tzname() for month in (1, 7)}:
        return own
    raise ZoneNeededError(name)


@lru_cache(maxsize=1024)
def _clear_zone(name: str) -> tzinfo | None:
    key = "_".join(_PADDING.sub(" ", name[:60].lower()).split())
    if key in _places():
        return ZoneInfo(_places()[key])
    spelt = "utc" if key == "z" else f"utc{key}" if key[:1] in ("+", "-") else key
    return zone_in(spelt.replace("_", "").upper()) if _OFFSET.fullmatch(spelt) else None


@cache
def _places() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    cities = {city[1].lower(): zone for zone in zones if (city := _CITY.fullmatch(zone))}
    regions = {name: zone for zone, names in _REGIONS.items() for name in names.split()}
    return {zone.lower(): zone for zone in zones} | cities | regions
