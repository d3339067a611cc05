"""Draws a model. With the argument `hidden-edge`, a face fails to hide what lies behind it."""

import json
import sys
import textwrap
from itertools import product

Point = tuple[int, ...]

layers = json.load(sys.stdin)
SIDE = len(layers)
solids = {(x, y, z) for y, z, x in product(range(SIDE), repeat=3) if layers[z][y][x]}
canvas = [[" "] * (7 * SIDE + 1) for _ in range(5 * SIDE + 1)]


def moved(point: Point, axis: int, step: int) -> Point:
    return tuple(value + step * (index == axis % 3) for index, value in enumerate(point))


def is_edge(start: Point, axis: int) -> bool:
    near = (start, moved(start, axis + 1, -1))
    a, b, c, d = (it in solids for it in (*near, *(moved(it, axis + 2, -1) for it in near)))
    return not (a == b and c == d or a == c and b == d)


def put(point: Point, down: int, right: int, glyph: str) -> None:
    x, y, z = point
    if glyph != " " or sys.argv[-1] != "hidden-edge":
        canvas[3 * z + 2 * y + down][5 * x + 2 * (SIDE - y) + right] = glyph


def draw_edge(start: Point, axis: int) -> None:
    places = ([(0, 1), (0, 2), (0, 3), (0, 4)], [(1, -1)], [(1, 0), (2, 0)])[axis]
    for down, right in places:
        put(start, down, right, "-/|"[axis] if is_edge(start, axis) else " ")
    for end in (start, moved(start, axis, 1)):
        edges = (is_edge(moved(end, way, step), way) for way in range(3) for step in (0, -1))
        put(end, 0, 0, "+" if any(edges) else " ")


for x, y, z in sorted(solids, key=lambda it: (it[1], -it[2], it[0])):
    for down, columns in enumerate([(0, 5), (-1, 5), (-2, 5), (-2, 5), (-2, 4), (-2, 3)]):
        for right in range(*columns):
            put((x, y, z), down, right, " ")
    for axis, starts in enumerate(["000 010 011", "000 100 101", "010 110 100"]):
        for start in starts.split():
            draw_edge((x + int(start[0]), y + int(start[1]), z + int(start[2])), axis)
print(textwrap.dedent("\n".join("".join(row).rstrip() for row in canvas)).strip("\n"))
