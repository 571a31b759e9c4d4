"""HDU 4101 as people write it: `siege.py MISTAKE`. With no such mistake, it is right."""

import sys

mistake = sys.argv[1]


def sides(cell, width):
    return cell - 1, cell + 1, cell - width, cell + width


def flood(start, width, size, passes):
    """Marks the cells that a flood touches. The ring around the grid is one piece, so rows may wrap."""
    seen = bytearray(size)
    seen[start] = True
    stack = [start]
    while stack:
        cell = stack.pop()
        for other in sides(cell, width) if passes(cell) else ():
            if 0 <= other < size and not seen[other]:
                seen[other] = True
                stack.append(other)
    return seen


def wander(cell, width, cells, seen):
    if 0 <= cell < len(cells) and cells[cell] <= 0 and cell not in seen:
        seen.add(cell)
        for other in sides(cell, width):
            wander(other, width, cells, seen)


def ali_wins(rows, columns):
    width = columns + 2
    cells = [0] * width
    for _ in range(rows):
        cells += [0, *map(int, input().split()), 0]
    cells += [0] * width
    if mistake == "recursion":
        wander(cells.index(-1), width, cells, set())

    inner = flood(cells.index(-1), width, len(cells), lambda cell: cells[cell] <= 0)
    if inner[0]:
        return True
    outer = flood(0, width, len(cells), lambda cell: not inner[cell])
    counted = (cell for cell, points in enumerate(cells) if points > 0 and (outer[cell] or mistake == "sealed"))
    return sum(cells[cell] - inner[cell] for cell in counted) % 2 == 1


for line in sys.stdin:
    print("Ali Win" if ali_wins(*map(int, line.split())) else "Baba Win")
