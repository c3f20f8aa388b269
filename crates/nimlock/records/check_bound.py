"""Check lower bounds on covering codes in integers, with nothing but Python 3.10 or later.

    python3 check_bound.py K_*.sdp.json

A file is a certificate that nimlock wrote. This checks the rule "semidefinite", and "easier", which
passes a bound on to larger alphabets or more coordinates.

Move a code C by a random symmetry of the space. X(w) says whether the moved code holds the word w,
and y(w,u,v) = E[X(w) X(u) X(v)]. In a triple each coordinate is of one of five kinds, and y depends
only on how many coordinates of each alphabet size are of each kind. |C|^3 = sum c*y, all c > 0.

A factor f is X(0), 1 - X(0), or the slack of a law: sum weight(w) X(w) - least. No covering code
makes it negative. A certificate adds up expectations of f times a square, and of f times X(u) X(v),
X(u) (1 - X(v)) or (1 - X(u)) (1 - X(v)). That gives sum d*y >= b, so |C|^3 >= b / max(d/c).
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby, permutations, product
from math import comb, prod
from pathlib import Path
from typing import Any

# Coordinates at which: all agree, u alone differs, v alone differs, 0 alone differs, all differ.
Kinds = tuple[int, ...]
# The kinds for each alphabet size, largest first. The empty triple stands for the number 1.
Triple = tuple[Kinds, ...]
Sizes = list[tuple[int, int]]
# The weight at each distance (split by alphabet size), and the least sum.
Law = tuple[dict[tuple[int, ...], int], int]
# Exponents of the five kinds, and then of x or of s and t.
Polynomial = dict[tuple[int, ...], int]


def require(condition: bool, message: str) -> None:
    """Refuse the certificate unless `condition` holds."""
    if not condition:
        raise ValueError(message)


def expand(factors: Iterable[tuple[dict[str, int], int]], most_x: int = 0) -> Polynomial:
    """Multiply out powers of polynomials whose monomials are written in the letters euvbdxst."""
    result: Polynomial = {(0,) * 8: 1}
    for factor, power in factors:
        terms = [(tuple(map(word.count, "euvbdxst")), c) for word, c in factor.items() if c]
        for _ in range(power):
            longer: Polynomial = defaultdict(int)
            for (old, a), (new, b) in product(result.items(), terms):
                if old[5] + new[5] <= most_x:
                    longer[tuple(map(int.__add__, old, new))] += a * b
            result = longer
    return result


@cache
def moves(q: int, kinds: Kinds, most: int) -> Polynomial:
    """Count the words w at each distance x from 0, up to `most`, by the kinds of (w,u,v)."""
    factors = [
        {"e": 1, "xb": q - 1},
        {"u": 1, "xv": 1, "xd": q - 2},
        {"v": 1, "xu": 1, "xd": q - 2},
        {"b": 1, "xe": 1, "xb": q - 2},
        {"d": 1, "xu": 1, "xv": 1, "xd": q - 3},
    ]
    return expand(zip(factors, kinds, strict=True), most)


@cache
def block(q: int, n: int, a: int, k: int) -> Polynomial:
    """The block (a,k): its entry (i,j) is the coefficient of s^i t^j."""
    require(min(a, k, n - a - 2 * k) >= 0 and (q > 2 or a == 0), "no such block")
    r = q - 1
    pair = {"eb": r, "ed": r * (r - 1), "uv": -r * r}
    rest = {"e": 1, "us": r, "vt": r, "bst": r, "dst": r * (r - 1)}
    return expand([({"b": 1, "d": -1}, a), (pair, k), (rest, n - a - 2 * k)])


def tuples(limits: Iterable[int]) -> list[tuple[int, ...]]:
    """Every tuple below these limits, with the first place counting fastest."""
    return [t[::-1] for t in product(*map(range, reversed(list(limits))))]


def twice(sizes: Sizes, distance: Iterable[int]) -> Triple:
    """The triple (0,w,w), for w at this distance."""
    return tuple((n - d, 0, 0, d, 0) for (_, n), d in zip(sizes, distance, strict=True))


def sphere(sizes: Sizes, distance: Iterable[int]) -> int:
    """The number of words at this distance."""
    return prod(comb(n, d) * (q - 1) ** d for (q, n), d in zip(sizes, distance, strict=True))


def spread(
    sizes: Sizes, weights: dict[tuple[int, ...], int], form: dict[Triple, int]
) -> dict[Triple, int]:
    """Put each word w in place of 0, with the weight of its distance."""
    most = max(map(sum, weights), default=0)
    terms = {(triple, ()): c for triple, c in form.items()}
    for at, (q, _) in enumerate(sizes):
        moved: dict[Any, int] = defaultdict(int)
        for (triple, far), c in terms.items():
            for term, ways in moves(q, triple[at], most - sum(far)).items():
                moved[(*triple[:at], term[:5], *triple[at + 1 :]), (*far, term[5])] += c * ways
        terms = moved
    result: dict[Triple, int] = defaultdict(int)
    for (triple, far), c in terms.items():
        result[triple] += c * weights.get(far, 0)
    return result


def pair_blocks(points: int, size: int) -> int:
    """Fewer blocks of `size` miss a pair of the points (Schonheim; Horsley, 2017)."""
    fewest = 0
    for v in range(2, points + 1):
        r = -(-(v - 1) // (size - 1))
        fewest = max(fewest, -(-v * r // size))
        if r * (size - 1) - (v - 1) < r - 1:
            fewest = max(fewest, -(-v * (r + 1) // (size + 1)))
    return fewest


def pairs(sizes: Sizes, radius: int, fall: int, run: int) -> Law:
    """Zhang's count of the words that cover the pairs of places around a binary word."""
    require(sizes[0][0] == 2 == sizes[-1][0] and min(fall, run, radius - 1) >= 0, "no pairs")
    n = sizes[0][1]
    needs = (fall * j + run * pair_blocks(n + 1 - j * radius, radius + 2) for j in range(1, n + 2))
    least = min(needs)
    weights = [least] * (radius - 1) + [fall, fall, run, run]
    return {(far,): weight for far, weight in enumerate(weights[: n + 1])}, least


def cut(sizes: Sizes, radius: int, laws: list[Law], step: dict[str, Any]) -> Law:
    """Add up earlier laws about spheres of centres, and round as in a mixed-integer cut."""
    distances = tuples(n + 1 for _, n in sizes)
    sums, least = dict.fromkeys(distances, 0), 0
    if "pairs" in step:
        weights, least = pairs(sizes, radius, *step["pairs"])
        sums |= weights
    for law, centres, times in step["sum"]:
        require(min(law, times) >= 0 and tuple(centres) in sums, "a cut's term is out of range")
        least += times * sphere(sizes, centres) * laws[law][1]
        for far in distances:
            seen = spread(sizes, {tuple(centres): times}, {twice(sizes, far): 1})
            sums[far] += sum(
                c * laws[law][0].get(tuple(k[3] for k in t), 0) for t, c in seen.items()
            )
    divisor: int = step["divisor"]
    require(divisor > 0, "a cut's divisor is not positive")
    rest = least % divisor

    def rounded(a: int) -> int:
        return rest * (a // divisor) + min(a % divisor, rest)

    return {far: rounded(min(a, least)) for far, a in sums.items() if a}, rounded(least)


def add_square(sizes: Sizes, square: dict[str, Any], form: dict[Triple, int]) -> None:
    """Add x'Bx for each vector x of one block B."""
    shape = list(zip(sizes, square["block"], strict=True))
    rows = {row: at for at, row in enumerate(tuples(n - a - 2 * k + 1 for (_, n), (a, k) in shape))}
    vectors = [
        [x << e + f for x, f in zip(v, square["shifts"], strict=True)] for e, v in square["vectors"]
    ]
    places = range(len(square["shifts"]))
    weight = [[sum(v[i] * v[j] for v in vectors) for j in places] for i in places]
    for terms in product(*(block(q, n, a, k).items() for (q, n), (a, k) in shape)):
        i, j = (rows[tuple(term[at] for term, _ in terms)] for at in (6, 7))
        form[tuple(term[:5] for term, _ in terms)] += weight[i][j] * prod(c for _, c in terms)
    if not any(a or k for _, (a, k) in shape):  # This block has a last row, for the number 1.
        form[()] += weight[len(rows)][len(rows)]
        for row, at in rows.items():
            form[twice(sizes, row)] += 2 * weight[at][len(rows)] * sphere(sizes, row)


@cache
def unknown(triple: Triple) -> Triple:
    """One name for the six orders of the three words."""
    return min(
        tuple((k[0], k[a], k[b], k[c], k[4]) for k in triple) for a, b, c in permutations((1, 2, 3))
    )


def semidefinite(rings: list[int], radius: int, proof: dict[str, Any], lower: int) -> bool:
    """Whether `proof` shows that every covering code has at least `lower` words."""
    sizes = [(q, len(list(run))) for q, run in groupby(rings)]
    laws: list[Law] = [
        ({far: 1 for far in tuples(n + 1 for _, n in sizes) if sum(far) <= radius}, 1)
    ]
    for step in proof["cuts"]:
        laws.append(cut(sizes, radius, laws, step))
    origin = (0,) * len(sizes)
    factors = dict(enumerate([({origin: 1}, 0), ({origin: -1}, -1), *laws]))

    ways = [
        expand(
            [
                (
                    {
                        "e": q,
                        "u": q * (q - 1),
                        "v": q * (q - 1),
                        "b": q * (q - 1),
                        "d": q * (q - 1) * (q - 2),
                    },
                    n,
                )
            ]
        )
        for q, n in sizes
    ]
    pairs = {
        tuple(t[:5] for t, _ in terms): prod(c for _, c in terms)
        for terms in product(*(w.items() for w in ways))
    }
    triples = dict(
        enumerate(sorted(pairs, key=lambda triple: [kinds[:0:-1] for kinds in triple[::-1]]))
    )

    forms: dict[int, dict[Triple, int]] = {factor: defaultdict(int) for factor in factors}
    for square in proof["squares"]:
        add_square(sizes, square, forms[square["factor"]])
    for factor, kind, place, weight, shift in proof["products"]:
        require(weight >= 0, "a product has a negative weight")
        both = triples[place]
        u, v = (twice(sizes, (k[at] + k[3] + k[4] for k in both)) for at in (1, 2))
        signs = {0: [(both, 1)], 1: [(u, 1), (both, -1)], 2: [((), 1), (u, -1), (v, -1), (both, 1)]}
        for triple, sign in signs[kind]:
            forms[factor][triple] += sign * weight << shift

    b, d, c = 0, defaultdict[Triple, int](int), defaultdict[Triple, int](int)
    for factor, form in forms.items():
        (weights, least), alone = factors[factor], form.pop((), 0)
        b += alone * least
        d[twice(sizes, origin)] += alone * sum(w * sphere(sizes, far) for far, w in weights.items())
        for triple, x in spread(sizes, weights, form).items():
            d[unknown(triple)] += x
        for triple, x in form.items():
            d[unknown(twice(sizes, (k[1] + k[2] + k[4] for k in triple)))] -= least * x
    for triple, x in pairs.items():
        c[unknown(triple)] += x
    return b > 0 and all(b * c[y] > (lower - 1) ** 3 * d[y] for y in d)


def proves(rings: list[int], radius: int, proof: dict[str, Any], lower: int) -> bool:
    """The same for either rule."""
    rings = sorted((q for q in rings if q > 1), reverse=True)
    if proof["rule"] == "easier":
        easier = sorted((q for q in proof["rings"] if q > 1), reverse=True)
        fits = len(easier) <= len(rings) and all(map(int.__le__, easier, rings))
        return fits and proves(easier, radius, proof["proof"], lower)
    require(proof["rule"] == "semidefinite", f"the rule {proof['rule']} is for `nimlock check`")
    return semidefinite(rings, radius, proof, lower)


def no_fraction(text: str) -> None:
    """Keep floating point out."""
    raise ValueError(f"{text} is not an integer")


def main(names: list[str]) -> int:
    """Check each file, and return the exit status."""
    if not names:
        print(__doc__)
        return 2
    status = 0
    for name in names:
        try:
            file = json.loads(
                Path(name).read_bytes(), parse_float=no_fraction, parse_constant=no_fraction
            )
            holds = proves(file["rings"], file["wrong"], file["proof"], int(file["lower"]))
        except (OSError, ValueError, LookupError, TypeError) as error:
            print(f"{name}: {error!r}; give a certificate that nimlock exported", file=sys.stderr)
            return 2
        verdict = "needs" if holds else "is NOT PROVED to need"
        print(f"{name}: radius {file['wrong']} {verdict} at least {file['lower']} codewords")
        status |= not holds
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
