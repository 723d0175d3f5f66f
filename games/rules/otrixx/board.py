"""The board's geometry. Cells count 0 to 80 and grids 0 to 8, row by row from the top left."""

from typing import Final

CELL_NAMES: Final = tuple(f"{column}{row}" for row in range(1, 10) for column in "abcdefghi")
CELLS: Final = {name: cell for cell, name in enumerate(CELL_NAMES)}

GRID_OF: Final = tuple(cell // 27 * 3 + cell % 9 // 3 for cell in range(81))
GRID_CELLS: Final = tuple(tuple(cell for cell in range(81) if GRID_OF[cell] == grid) for grid in range(9))

LINES: Final = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
"""The lines of any 3 × 3 square: of cells in a grid, or of grids on the board."""

_CELL_LINES = [tuple(cells[index] for index in line) for cells in GRID_CELLS for line in LINES]

LINE_PARTNERS: Final = tuple(
    tuple(tuple(other for other in line if other != cell) for line in _CELL_LINES if cell in line)
    for cell in range(81)
)
"""For each cell, the pairs of cells that make a line with it."""

NEIGHBOURS: Final = tuple(
    tuple(other for other in range(81) if max(abs(other % 9 - cell % 9), abs(other // 9 - cell // 9)) == 1)
    for cell in range(81)
)
