"""Recovering a model from its drawing."""

from measure import at_most, cases, ms, output, row, scratch, seconds, table

RANDOM_CUBES = 100


def run() -> None:
    def slowest(name: str, models: list[str]) -> None:
        drawings = [output("solve", scratch("model.vox", model)) for model in models]
        paths = (scratch("drawing.vox", drawing) for drawing in drawings if drawing)
        duration = max(seconds("apply", "recover-model", path, runs=3) for path in paths)
        row(name, ms(duration), at_most(ms(1), duration < 1))

    table("`apply recover-model`", "Slowest", "Target")
    slowest("Recorded models", [case["text"] for case in cases("vox")])
    cubes = output("generate", "--lang=vox", "--size=12", f"--count={RANDOM_CUBES}", "--seed=1")
    slowest(f"{RANDOM_CUBES} random cubes of 12", cubes.split("===\n"))
    slowest("A full cube of 12", [str([[[1] * 12] * 12] * 12)])
