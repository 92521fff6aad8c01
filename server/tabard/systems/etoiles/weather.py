"""The day's weather (météo), by season."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from tabard.rules import (
    Act,
    Form,
    Input,
    Line,
    Number,
    Plan,
    Play,
    TableView,
    action,
    command,
    forms,
    say,
    word,
)

Season = Literal["spring", "summer", "autumn", "winter"]

WEATHER_BY_FACE = {
    1: "overcast",
    2: "snowstorm",
    3: "thunderstorm",
    4: "shower",
    5: "partly_cloudy",
    6: "clear",
}
MILD_TO_HARSH = (6, 5, 1, 4, 3, 2)


class Climate(NamedTuple):
    """How a season reads the weather dice."""

    dice: int
    pick: Callable[[Sequence[int]], int]
    """The function that picks among the dice's places in `MILD_TO_HARSH`."""
    instead_of_snow: str

    def sky(self, face: int) -> str:
        usual = WEATHER_BY_FACE[face]
        return self.instead_of_snow if usual == "snowstorm" else usual


CLIMATES: dict[Season, Climate] = {
    "spring": Climate(1, min, "monsoon"),
    "summer": Climate(2, min, "hailstorm"),
    "autumn": Climate(1, min, "drizzle"),
    "winter": Climate(2, max, "snowstorm"),
}


def _announce(play: Play, season: Season, faces: Sequence[Number]) -> str:
    climate = CLIMATES[season]
    harshness = climate.pick([MILD_TO_HARSH.index(face.value) for face in faces])
    sky = climate.sky(MILD_TO_HARSH[harshness])
    title = say("weather.title", season=say(f"season.{season}"))
    play.tell(title, Line(say(f"weather.{sky}"), faces))
    return sky


class Forecast(Form):
    """The form that picks the season."""

    season: Season = forms.choice("spring")


@action("weather", glyph="cloud", gm_only=True)
def forecast(act: Act, form: Forecast) -> Plan:
    dice = [act.die(key, "1d6") for key in ("roll", "second_roll")[: CLIMATES[form.season].dice]]
    return Plan(lambda play: _announce(play, form.season, [die.roll(play) for die in dice]))


class WeatherRoll(Input):
    """The season of a weather roll made by a bot."""

    season: Season


@command("etoiles.weather")
def quick_weather(play: Play, args: WeatherRoll) -> dict[str, object]:
    faces = [play.roll("1d6") for _ in range(CLIMATES[args.season].dice)]
    return {"faces": [face.value for face in faces], "weather": _announce(play, args.season, faces)}


WEATHER_TABLE = TableView(
    key="weather",
    origin="source",
    header=("1d6", *(word(f"column.{season}") for season in CLIMATES)),
    rows=tuple(
        (str(face), *(word(f"weather.{climate.sky(face)}") for climate in CLIMATES.values()))
        for face in WEATHER_BY_FACE
    ),
)
