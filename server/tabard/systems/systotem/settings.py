"""The world's settings for this system."""

from typing import Literal

from tabard.rules import Settings, forms
from tabard.systems.systotem.totems import Keywords, Totem


class _OpenRules(Settings):
    box_points: int = forms.integer(5, 1, 20, origin="house")
    soak: Literal["gm", "subtracted"] = forms.choice("gm", origin="house")
    usual_initiative: str = forms.formula("1d10", origin="house")
    usual_attack_threshold: int = forms.integer(10, 0, 999, origin="house")
    reactions: bool = forms.switch(True, origin="house")
    attack_totem: Totem = forms.choice("bear", "totem", origin="house")
    reaction_totem: Totem = forms.choice("coyote", "totem", origin="house")
    medicine_totem: Totem = forms.choice("owl", "totem", origin="house")
    failed_treatment_counts: bool = forms.switch(origin="ruling")


class HouseRules(Keywords, _OpenRules):
    """The rules that the source leaves open, and the keywords that a new sheet starts with."""
