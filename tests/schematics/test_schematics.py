"""Reads exported schematics back with litemapy, and compares every block.

PUZZLE_LSP_BIN=target/debug/puzzle-lsp python3 tests/schematics/test_schematics.py
"""

import gzip
import io
import itertools
import json
import os
import random
import re
import struct
import subprocess
import unittest

import nbtlib
from litemapy import Region

SERVER = os.environ["PUZZLE_LSP_BIN"]
MODERN = "// @rules modern\n"
STONE = "minecraft:stone"
# As steps east and south, in clockwise order.
COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

# East, up and south.
Point = tuple[int, int, int]
Blocks = dict[Point, str]


def convert(language: str, source: str | bytes, to: str) -> bytes:
    command = [SERVER, "convert", "-", "-", "--lang", language, "--to", to]
    data = source.encode() if isinstance(source, str) else source
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def chest(facing: str, half: str) -> str:
    return f"minecraft:chest[facing={facing},type={half},waterlogged=false]"


def random_room(rng: random.Random, is_modern: bool) -> list[str]:
    width, length = rng.randint(1, 9), rng.randint(1, 9)
    rows = [rng.choices("CC..._#", k=width) for _ in range(length)]

    def chests_beside(x: int, z: int) -> int:
        around = [(x + east, z + south) for east, south in COMPASS.values()]
        return sum(0 <= x < width and 0 <= z < length and rows[z][x] == "C" for x, z in around)

    for x, z in itertools.product(range(width), range(length)):
        if not is_modern and rows[z][x] == "C" and chests_beside(x, z) > 1:
            rows[z][x] = "."
    return ["".join(row) for row in rows]


class Schematics(unittest.TestCase):
    def check(self, language: str, source: str | bytes, size: Point, blocks: Blocks) -> None:
        """Every cell that `blocks` leaves out must be air."""
        data = convert(language, source, "schem")
        nbt = nbtlib.File.parse(io.BytesIO(gzip.decompress(data)))
        # WorldEdit insists on these, and litemapy does not look at them.
        self.assertEqual(nbt.root_name, "Schematic")
        types = {"Version": nbtlib.Int, "DataVersion": nbtlib.Int, "PaletteMax": nbtlib.Int}
        types |= {side: nbtlib.Short for side in ("Width", "Height", "Length")}
        types |= {"BlockData": nbtlib.ByteArray, "Offset": nbtlib.IntArray}
        self.assertEqual({field: type(nbt[field]) for field in types}, types)
        self.assertEqual((nbt["Version"], nbt["PaletteMax"]), (2, len(nbt["Palette"])))
        self.assertEqual((list(nbt["Offset"]), nbt["Metadata"]), ([0, 0, 0], {}))
        self.assertEqual(len(nbt["BlockData"]), size[0] * size[1] * size[2])

        region, data_version = Region.from_sponge_nbt(nbt)
        self.assertEqual((data_version, region.width, region.height, region.length), (1631, *size))
        found = {at: region[at].to_block_state_identifier() for at in region.block_positions()}
        self.assertEqual({at: it for at, it in found.items() if it != "minecraft:air"}, blocks)
        entities = [(tuple(map(int, it.position)), it.data["id"]) for it in region.tile_entities]
        chests = [(at, "minecraft:chest") for at, block in blocks.items() if block != STONE]
        self.assertEqual(sorted(entities), sorted(chests))

    def test_a_classic_room(self) -> None:
        room = "#CC###\nC..._C\n#..._C\n###C##\n"
        blocks = {
            (1, 0, 0): chest("south", "right"),
            (2, 0, 0): chest("south", "left"),
            (0, 0, 1): chest("east", "single"),
            (5, 0, 1): chest("west", "right"),
            (5, 0, 2): chest("west", "left"),
            (3, 0, 3): chest("north", "single"),
        }
        self.check("chest", room, (6, 1, 4), blocks)

    def test_a_modern_room(self) -> None:
        room = "C....\nC____\n#CCCC\n"
        blocks = {(0, 0, 0): chest("east", "left"), (0, 0, 1): chest("east", "right")}
        blocks |= {(x, 0, 2): chest("north", "left" if x % 2 else "right") for x in range(1, 5)}
        self.check("chest", MODERN + room, (5, 1, 3), blocks)

    def test_rooms_lie_north_to_south(self) -> None:
        blocks = {(0, 0, 0): chest("east", "single"), (2, 0, 2): chest("west", "single")}
        self.check("chest", f"C.\n===\n{MODERN}..C\n", (3, 1, 3), blocks)

    def test_a_room_without_chests(self) -> None:
        self.check("chest", "#._\n", (3, 1, 1), {})

    def test_random_rooms_stand_as_their_functions_build_them(self) -> None:
        rng = random.Random(1)
        command = r"setblock ~(\d+) ~ ~(\d+) minecraft:chest\[facing=(\w+),type=(\w+)\]"
        for is_modern in [False, True] * 30:
            rows = random_room(rng, is_modern)
            room = MODERN * is_modern + "\n".join(rows)
            with self.subTest(room):
                commands = re.findall(command, convert("chest", room, "mcfunction").decode())
                states = {(int(x), int(z)): (facing, half) for x, z, facing, half in commands}
                drawn = {
                    (x, z) for z, row in enumerate(rows) for x, it in enumerate(row) if it == "C"
                }
                self.assertEqual(set(states), drawn)
                self.check_doubles_join(states)
                blocks = {(x, 0, z): chest(*state) for (x, z), state in states.items()}
                self.check("chest", room, (len(rows[0]), 1, len(rows)), blocks)

    def check_doubles_join(self, states: dict[tuple[int, int], tuple[str, str]]) -> None:
        """The game looks for a left half's partner clockwise of its facing."""
        for (x, z), (facing, half) in states.items():
            if half != "single":
                turn, other = (1, "right") if half == "left" else (-1, "left")
                east, south = list(COMPASS.values())[(list(COMPASS).index(facing) + turn) % 4]
                self.assertEqual(states.get((x + east, z + south)), (facing, other))

    def test_a_model_stands_upright_and_faces_south(self) -> None:
        top = [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
        bottom = [[1, 1, 1, 1], [1, 0, 0, 0], [0, 1, 0, 0]]
        stones = [(0, 1, 0), (0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (0, 0, 1), (1, 0, 2)]
        self.check("vox", json.dumps([top, bottom]), (4, 2, 3), dict.fromkeys(stones, STONE))

    def test_models_stand_west_to_east_on_one_floor(self) -> None:
        stones = [(0, 0, 0), (0, 1, 0), (3, 0, 1)]
        pack = "[[[1]],[[1]]]\n===\n[[[0,0],[0,1]]]\n"
        self.check("vox", pack, (4, 2, 2), dict.fromkeys(stones, STONE))

    def test_a_magicavoxel_model_is_not_mirrored(self) -> None:
        def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
            return name + struct.pack("<II", len(content), len(children)) + content + children

        # There Z is up, and Y leads away from the viewer, which is north.
        voxels = struct.pack("<I8B", 2, *(1, 0, 0, 1), *(0, 2, 3, 1))
        model = chunk(b"SIZE", struct.pack("<3I", 2, 3, 4)) + chunk(b"XYZI", voxels)
        file = b"VOX " + struct.pack("<I", 150) + chunk(b"MAIN", b"", model)
        self.check("vox", file, (2, 4, 3), {(1, 0, 2): STONE, (0, 3, 0): STONE})

    def test_random_models(self) -> None:
        rng = random.Random(2)
        sizes = [(rng.randint(1, 7), rng.randint(1, 7), rng.randint(1, 7)) for _ in range(20)]
        for width, height, length in [*sizes, (256, 2, 3), (2, 256, 3), (3, 2, 256)]:
            cells = itertools.product(range(width), range(height), range(length))
            stones = {at: STONE for at in cells if rng.random() < 0.4}
            layers = [
                [[int((x, y, z) in stones) for x in range(width)] for z in range(length)]
                for y in reversed(range(height))
            ]
            with self.subTest(size=(width, height, length)):
                self.check("vox", json.dumps(layers), (width, height, length), stones)

    def test_the_bytes_hold_no_date_and_repeat(self) -> None:
        room = MODERN + "CCC.C\n....C\nCC.CC\n"
        first, second = (convert("chest", room, "schem") for _ in range(2))
        self.assertEqual((first, first[4:8]), (second, bytes(4)))


if __name__ == "__main__":
    unittest.main()
