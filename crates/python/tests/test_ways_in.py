"""Every kind of question, by command, by JSON and from Python."""

import ast
import json
import os
import runpy
import subprocess
from pathlib import Path

import pytest

import nimlock
from nimlock import _jobs, _native

PACKAGE = Path(__file__).parents[1]
COMMAND = Path(os.environ.get("NIMLOCK", PACKAGE.parents[1] / "target/debug/nimlock"))

TABLE = "q,n,R,lower,upper\n3,6,1,71,73\n"
ROWS = "111\nXX1\n"

# The kind, the key and value of what comes first, and the other options.
QUESTIONS = [
    ("nim", "heaps", [3, 5, 8], dict(max_take=3, misere=True, explain=True, memory="1GB")),
    ("nim", "heaps", ["a"], dict(graph="a b\nb a\nb c\n", graph_format="list")),
    ("nim", "heaps", [5], dict(rules="kayles", genus=True)),
    ("count", "rules", "take 1, 3 or 4", dict(piles=3, max="1e18", modulo=1000)),
    ("hackenbush", "text", "0 1\n1 2\n1 3\n", {}),
    ("multiply", "numbers", [8, 8], {}),
    ("values", "rules", "kayles", dict(heaps=12, misere=True)),
    ("values", "rules", "wythoff", dict(heaps=4)),
    ("period", "rules", "0.3F", {}),
    ("period", "rules", "take:x,x", dict(max=4)),
    ("quotient", "rules", "0.75", dict(time=60)),
    ("lock", "rings", [4, 4, 4], dict(match=2, symbols="a-d", explain=True, certificate=True)),
    ("lock", "rings", "3^3", dict(order="chance", certificate=True, symbols="0-2", steps="1e6")),
    ("lock", "rings", "3^4", dict(symbols="0-2", format="gap", file=True)),
    ("lock", "rings", "9 9", dict(tolerance=1, tried="0 0\n", symbols="0-8", steps="1e6")),
    ("unlock", "kind", "dial", dict(tolerance=1, known="12 ? 3-9", tried="12 0 4\n")),
    ("unlock", "kind", "keypad", dict(length=4, keys="1,4,7")),
    ("bounds", "rings", "K_3(6,1)", dict(published=TABLE, certificate=True)),
    ("table", None, None, dict(compare=TABLE, format="csv", file=True)),
    ("check", "text", "0 0 0\n0 1 1\n", dict(rings="2^3")),
    ("check", "text", ROWS, dict(coupon="1X 1X 1", guarantee="2/3")),
    ("analyse", "text", "1 0 1 1\n0 1 1 2\n", dict(rings="3^4", generator=True)),
    ("pool", None, None, dict(triples=4, guarantee="3/4", price=0.5)),
    ("pool", "coupon", "1X2 1X 1", dict(only="ones=1-2", chances="5 3 2\n" * 3, steps="1e6")),
    ("score", "text", ROWS, dict(result="1X?")),
]


COVERS = ("lock", "pool")


def by_command(kind, key, first, options, folder):
    arguments, written = [], {}
    for name, value in {key: first, **options}.items():
        if name is None:
            continue
        flag = [] if name == key else ["--out" if name == "file" else f"--{name}".replace("_", "-")]
        if name in ("file", "certificate"):
            value = written[name] = folder / name
        elif _jobs.OPTIONS[kind][name]["shape"] == "text":
            (folder / name).write_text(value)
            value = folder / name
        arguments += flag + ([] if value is True else value if isinstance(value, list) else [value])
    run = subprocess.run([COMMAND, kind, *map(str, arguments), "--json"], capture_output=True)
    assert run.returncode < 2, run.stderr
    return _jobs.decode(run.stdout) | {name: path.read_text() for name, path in written.items()}


def by_json(kind, key, first, options):
    job = {"job": kind, **({key: first} if key else {}), **options}
    outcome, numbers = _native.run(json.dumps(job))
    keys = _jobs.decode(outcome.head())
    if numbers is not None and kind == "lock":
        keys["tries"] = numbers.reshape(-1, len(keys["rings"])).tolist()
    elif numbers is not None:
        keys["values"] = (numbers.reshape(keys["rows"], -1) if "rows" in keys else numbers).tolist()
    return keys


def from_python(kind, key, first, options):
    if kind == "multiply":
        return {"schema": 1, "product": nimlock.multiply(*first)}
    result = getattr(nimlock, kind)(*([first] if key else []), **options)
    if kind == "values":
        return result.about.to_dict() | {"values": result.tolist()}
    typed = {name for base in type(result).__mro__ for name in getattr(base, "__annotations__", {})}
    assert set(result.to_dict()) <= typed
    return result.to_dict() | ({"tries": result.tries.tolist()} if kind in COVERS else {})


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question[0])
def test_every_way_in_gives_the_same_answer(question, tmp_path):
    answers = [by_command(*question, tmp_path), by_json(*question), from_python(*question)]
    for answer in answers:
        answer.pop("text", None)
    assert answers[0] == answers[1] == answers[2]


def test_every_kind_with_a_command_is_asked():
    for_the_page_and_hunts = {"play", "board", "picture", "search", "odds"}
    assert {question[0] for question in QUESTIONS} == _jobs.OPTIONS.keys() - for_the_page_and_hunts


def test_the_types_of_the_keywords_are_up_to_date():
    source = runpy.run_path(str(PACKAGE / "write_option_types.py"))["source"]()
    written = (PACKAGE / "nimlock/_options.py").read_text()
    assert ast.dump(ast.parse(source)) == ast.dump(ast.parse(written))


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="unexpected keyword argument 'out'"):
        nimlock.lock("3^4", out="tries.txt")
