"""What an event did, for the move log and for marking the board."""

from games.rules.common import ending_facts, fact
from games.rules.interface import Fact
from games.rules.otrixx.board import CELL_NAMES, GRID_CELLS, GRID_OF
from games.rules.otrixx.legal import allowed
from games.rules.otrixx.notation import Event, parse
from games.rules.otrixx.play import completed_line
from games.rules.otrixx.position import Position


def facts(before: Position, text: str, after: Position) -> list[Fact]:
    event = parse(text)
    match event.verb:
        case "first":
            found = [fact("first", seat=event.words[0])]
        case "leave":
            found = [fact("left", seat=event.words[0])]
        case "roll":
            found = [fact("rolled", seat=before.seat, faces=list(event.words))]
        case "pass":
            found = [_why_passed(before)]
        case _:
            found = _action(before, event)
    return found + ending_facts(after.ending)


def _action(before: Position, event: Event) -> list[Fact]:
    cells = list(before.cells)
    where = {"cell": CELL_NAMES[event.cell]}
    if event.verb == "place":
        code, token = "placed", event.words[0]
    elif event.verb == "move":
        code, token = "moved", cells[event.origin]
        where["origin"] = CELL_NAMES[event.origin]
        cells[event.origin] = ""
    else:
        code, token = "flipped", cells[event.cell][::-1]
    cells[event.cell] = token
    found = [fact(code, seat=before.seat, up=token[0], down=token[1], **where)]
    if line := completed_line(cells, event.cell, token[0]):
        grid = GRID_OF[event.cell]
        names = [CELL_NAMES[cell] for cell in line]
        returned = sum(bool(cells[cell]) for cell in GRID_CELLS[grid])
        found.append(
            fact("grid_won", seat=before.seat, colour=token[0], grid=grid, line=names, returned=returned)
        )
    return found


def _why_passed(before: Position) -> Fact:
    seat, powers = before.seat, allowed(before)
    if before.same_colour_twice:
        return fact("passed_same_colour", seat=seat, colour=before.roll[0])
    if "flip" not in powers and 1 not in before.vacant:
        return fact("passed_board_full", seat=seat)
    if powers == ("move",):
        return fact("passed_nothing_to_move", seat=seat)
    if powers == ("flip",):
        return fact("passed_nothing_to_flip", seat=seat)
    if "move" not in powers and "flip" not in powers:
        return fact("passed_pot_empty", seat=seat, colours=list(powers))
    return fact("passed_nothing_possible", seat=seat)
