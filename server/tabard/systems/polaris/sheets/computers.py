"""The sheet of a computer (ordinateur)."""

from tabard.rules import Sheet, forms, group
from tabard.systems.polaris.sheets.programs import Program, best_level


class Computer(Sheet):
    """A computer, whose programs give its security and its alarm."""

    key = "computer"
    glyph = "chip"
    item_kinds = (Program,)
    layout = (
        group("system", "generation", "security", "alarm", "programs_cost", wide=True),
        group("programs", items=Program, wide=True),
    )

    generation: int = forms.integer(4, 1, 99)

    @property
    def security(self) -> int:
        return best_level(self, "security")

    @property
    def alarm(self) -> int:
        return best_level(self, "alarm")

    @property
    def programs_cost(self) -> int:
        return sum(program.cost for program in self.items(Program))
