"""Hexes by column and row, worked out apart from the code under test."""

import math

HEX_GRIDS = ["hex_odd_rows", "hex_even_rows", "hex_odd_columns", "hex_even_columns"]


def _is_shifted(grid, line):
    return line % 2 == (1 if "odd" in grid else 0)


def centre(grid, column, row):
    along, line = (column, row) if "rows" in grid else (row, column)
    point = along + (1 if _is_shifted(grid, line) else 0.5), (1 + 1.5 * line) / math.sqrt(3)
    return point if "rows" in grid else point[::-1]


def neighbours(grid, column, row):
    along, line = (column, row) if "rows" in grid else (row, column)
    other = along + (1 if _is_shifted(grid, line) else -1)
    cells = {(along - 1, line), (along + 1, line)}
    cells |= {(position, line + step) for position in (along, other) for step in (-1, 1)}
    return cells if "rows" in grid else {cell[::-1] for cell in cells}
