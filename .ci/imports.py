"""Fails if modules import each other in a circle, or the library imports from a layer above."""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]

# In crates/nimlock. A module that is not named here is a helper, below them all.
LAYERS = ["ask", "game sequence quotient lock pool unlock", "job", "hunt", "serve", "cli"]
LAYER = {name: height for height, names in enumerate(LAYERS, 1) for name in names.split()}

TESTS = re.compile(r"^#\[cfg\(test\)\]\n(?:pub\S* )?mod \w+ \{.*?^\}", re.S | re.M)
NOT_CODE = re.compile(r'//[^\n]*|\'"\'|"(?:\\.|[^"\\])*"', re.S)


def expand(tree: str) -> Iterator[str]:
    """Yield the paths of `a::{b, c::{d, e}}`."""
    head, brace, rest = tree.strip().partition("{")
    if not brace:
        yield head
        return
    depth = start = 0
    for at, character in enumerate(rest):
        depth += (character == "{") - (character == "}")
        if (character == "," and depth == 0) or depth < 0:
            yield from (head + tail for tail in expand(rest[start:at]) if tail)
            start = at + 1


def absolute(module: Name, path: str) -> Name:
    """Return a path as it reads from the crate's root."""
    for part in path.split(" as ")[0].split("::"):
        steps = {"crate": (), "super": module[:-1], "self": module}
        module = steps.get(part, (*module, part))
    return module


def faults(crate: Path) -> Iterator[str]:
    """Yield what is wrong with one crate's imports."""
    sources: dict[Name, str] = {}
    for file in (crate / "src").rglob("*.rs"):
        parts = file.relative_to(crate / "src").with_suffix("").parts
        if "tests" not in parts:
            name = tuple(part for part in parts if part not in ("mod", "lib"))
            sources[name] = NOT_CODE.sub("", TESTS.sub("", file.read_text(encoding="utf-8")))
    imported = {
        module: {
            re.split(r"::| as ", path)[-1]: absolute(module, path)
            for tree in re.findall(r"\buse ([^;<]+);", text)
            for path in expand(tree)
        }
        for module, text in sources.items()
    }

    def home(path: Name) -> Name:
        """Return the module that defines an item, through any re-exports."""
        module = next(path[:end] for end in range(len(path), -1, -1) if path[:end] in sources)
        onward = imported[module].get(path[len(module)]) if path != module else None
        is_local = onward and onward != path and onward[: len(module) + 1] in sources
        leaves = onward and onward[: len(module)] != module
        return home(onward) if onward and (is_local or leaves) else module

    siblings: dict[Name, set[Name]] = defaultdict(set)
    for module, text in sources.items():
        paths = [path for tree in re.findall(r"\buse ([^;<]+);", text) for path in expand(tree)]
        paths += re.findall(r"\b(?:crate|super)(?:::\w+)+(?![\w:]*\{)", text)
        for path in paths:
            if not path.startswith(("crate", "super", "self")):
                continue
            target = home(absolute(module, path))
            pairs = enumerate(zip(module, target, strict=False), 1)
            end = next((end for end, (own, other) in pairs if own != other), None)
            if end:
                siblings[module[:end]].add(target[:end])
            heights = [LAYER.get(name[0], 0) for name in (module, target) if name]
            if crate.name == "nimlock" and end == 1 and heights[0] < heights[1]:
                yield f"{'::'.join(module)} imports {path}, from a layer above its own"
    while True:
        try:
            return graphlib.TopologicalSorter(siblings).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
        yield "a circle: " + " -> ".join("::".join(name) for name in circle)
        siblings[circle[0]].remove(circle[1])


def main() -> None:
    """Check every crate."""
    crates = sorted((Path(__file__).resolve().parents[1] / "crates").iterdir())
    found = sorted({f"{crate.name}: {fault}" for crate in crates for fault in faults(crate)})
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
