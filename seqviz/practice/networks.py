"""Problems on graphs: d-separation, maximal cliques, and the Z of a small undirected model."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, pairwise

import networkx as nx

from seqviz.core.factors import Product
from seqviz.core.trails import Junction, Trail, trails
from seqviz.data.network_draft import NetworkDraft
from seqviz.lessons import Text
from seqviz.practice.answers import EXACT, Cliques, Number, Verdict, decimal
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Grid, Place, Problem, Question, products, share, total
from seqviz.scenes.networks.independence import independence_scene
from seqviz.scenes.networks.products import product_scene
from seqviz.scenes.networks.view import Network, scopes

_NODES = "ABCDEF"
_LADDER = ((0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5))  # two squares side by side
_HOUSE = (*combinations(range(4), 2), (2, 4), (3, 4))  # a crossed square with a roof
_HOUSE_PLACES = ((1, 0), (1, 1.3), (2.3, 0), (2.3, 1.3), (3.4, 0.65))
_VERDICTS, _TRIES = 3, 40

# Whether a junction blocks, for a reader who has one rule wrong.
_MISREADINGS: dict[str, Callable[[Junction], bool]] = {
    "collider_passes": lambda j: j.blocks and j.kind != "collider",
    "collider_blocks": lambda j: j.blocks or j.witness == j.node,
    "descendant": lambda j: j.blocks or j.witness not in (None, j.node),
    "observed_passes": lambda j: j.blocks and j.kind == "collider",
}


def _draft(edges: Iterable[Sequence[str]], joint: str) -> NetworkDraft:
    """The nodes come first, so that the lesson lists them in the order of the alphabet."""
    pairs = sorted(map(tuple, edges))
    nodes = sorted({node for pair in pairs for node in pair})
    return NetworkDraft("\n".join([*nodes, *(f"{a} {joint} {b}" for a, b in pairs)]))


def _choices(draft: NetworkDraft) -> dict[str, object]:
    return {"graph.example": "own", "graph.own": draft}


def _undirected_place(draft: NetworkDraft, mark: str, text: Text) -> Place:
    build = partial(product_scene, draft, (), text)
    return Place("graphs", "undirected", _choices(draft), build, mark)


def _verdict(found: Sequence[Trail]) -> Verdict:
    separated = not any(trail.is_open for trail in found)
    mistaken = {
        name: all(any(map(blocks, trail.junctions)) for trail in found)
        for name, blocks in _MISREADINGS.items()
    }
    mistaken["one_trail"] = not all(trail.is_open for trail in found)
    return Verdict(separated, [name for name, said in mistaken.items() if said != separated])


def _trail_working(graph: nx.DiGraph, trail: Trail, text: Text) -> str:
    steps = (f" {'→' if graph.has_edge(a, b) else '←'} {b}" for a, b in pairwise(trail.nodes))
    words = [text("independence.open" if trail.is_open else "independence.blocked")]
    for node, kind, witness in [j for j in trail.junctions if j.blocks][:1] or trail.junctions:
        state = "hidden" if witness is None else "observed" if witness == node else "below"
        words.append(text(f"independence.{kind}_{state}", node=node, witness=witness))
    route = trail.nodes[0] + "".join(steps)
    return text("practice.separation.trail", trail=route, verdict=" ".join(words))


def _ask_verdict(dice: Dice, draft: NetworkDraft, trap: str, text: Text) -> Question | None:
    """A question that the mistake called `trap` gets wrong."""
    for _ in range(_TRIES):
        a, b, *others = dice.shuffled(_NODES)
        (a, b), seen = sorted((a, b)), sorted(others[: dice.below(3)])
        found = trails(draft.graph, a, b, seen)
        if trap in _verdict(found).mistakes and not draft.graph.to_undirected().has_edge(a, b):
            break
    else:
        return None
    evidence = tuple((node, 0) for node in seen)
    choices = _choices(draft) | {"ask-a.own": a, "ask-b.own": b, "evidence.own": evidence}
    build = partial(independence_scene, draft, a, b, evidence, text)
    key = "practice.separation.given" if seen else "practice.separation.nothing"
    return Question(
        f"{a}{b}-{''.join(seen)}".rstrip("-"),
        text(key, a=a, b=b, seen=text("practice.and").join(seen)),
        _verdict(found),
        [
            _trail_working(draft.graph, trail, text)
            for trail in sorted(found, key=lambda t: t.nodes)
        ],
        Place("graphs", "independence", choices, build, "p:2,0", hold=False),  # b is known there
    )


def separation(dice: Dice, text: Text) -> Problem | None:
    names, rank = dice.shuffled(_NODES), dice.shuffled(range(len(_NODES)))
    edges = [sorted(edge, key=rank.__getitem__) for edge in dice.shuffled(_LADDER)[1:]]
    draft = _draft(([names[n] for n in edge] for edge in edges), "->")
    traps = dice.shuffled([*_MISREADINGS, "one_trail"])[:_VERDICTS]
    questions = [q for trap in traps if (q := _ask_verdict(dice, draft, trap, text))]
    if len({question.name[:2] for question in questions}) < _VERDICTS:
        return None
    return Problem(text("practice.separation.statement"), [draft.graph], questions)


def cliques(dice: Dice, text: Text) -> Problem | None:
    names = dice.shuffled(_NODES[: len(_HOUSE_PLACES)])
    edges = dice.shuffled(_HOUSE)[1 + dice.below(2) :]
    draft = _draft((sorted(names[n] for n in edge) for edge in edges), "--")
    if len(draft.graph) < len(names):
        return None
    placed = draft.graph.copy()
    nx.set_node_attributes(placed, dict(zip(names, _HOUSE_PLACES, strict=True)), "place")
    answer = Cliques(draft.graph)
    working = [
        text(
            "practice.cliques.because",
            group=group,
            edges=", ".join(f"{a}–{b}" for a, b in combinations(group, 2)),
        )
        for group in answer.maximal
    ]
    place = _undirected_place(draft, "clique:0", text)
    question = Question("cliques", text("practice.cliques.cliques"), answer, working, place)
    return Problem(text("practice.cliques.statement"), [placed], [question])


def _potential(network: Network, n: int) -> Grid:
    (row, column), values = network.product.tables[n]
    rows = [[f"{row} = {v}", *map(decimal, cells)] for v, cells in enumerate(values)]
    return Grid(network.name(n), ["", f"{column} = 0", f"{column} = 1"], rows)


def _factors(product: Product, case: dict[str, int]) -> list[float]:
    return [float(table.values[table.at(case)]) for table in product.tables]


def _z(product: Product) -> Number:
    first, second = product.tables
    every = product.assignments(product.sizes, {})
    turned = Product(product.sizes, [first, second._replace(values=second.values.T)])
    mistakes = {
        "added_potentials": sum(sum(_factors(product, case)) for case in every),
        "tables_apart": first.values.sum() * second.values.sum(),
        "best_only": product.weights.max(),
        "table_turned": turned.total({}),
    }
    return Number(product.total({}), mistakes, EXACT)


def _probability(product: Product, case: dict[str, int]) -> Number:
    weight, (first, second) = product.total(case), product.tables
    mistakes = {"no_z": weight, "tables_apart": weight / first.values.sum() / second.values.sum()}
    return Number(weight / product.total({}), mistakes)


def normaliser(dice: Dice, text: Text) -> Problem:
    draft = _draft(map(sorted, pairwise(dice.shuffled("ABC"))), "--")
    for scope in scopes(draft):
        draft = draft.with_table(scope, tuple(tuple(dice.picks("12345", 2)) for _ in range(2)))
    network = Network(draft, text)
    product, every = network.product, network.product.assignments("ABC", {})
    weights = [*map(product.total, every)]
    n = weights.index(max(weights))  # the one that the lesson works out
    z, chance, asked = _z(product), _probability(product, every[n]), network.spell(every[n])
    listing = [
        products(f"Ψ₁Ψ₂({', '.join(map(str, case.values()))})", [_factors(product, case)], weight)
        for case, weight in zip(every, weights, strict=True)
    ]
    questions = [
        Question(
            "z",
            text("practice.z.z"),
            z,
            [text("practice.z.order"), *listing, total("Z", weights, z.value)],
            _undirected_place(draft, "z", text),
        ),
        Question(
            "probability",
            text("practice.z.probability", case=asked),
            chance,
            [share(f"P({asked})", weights[n], [z.value], chance.value)],
            _undirected_place(draft, f"p:{n}", text),
        ),
    ]
    givens = draft.graph, _potential(network, 0), _potential(network, 1)
    return Problem(text("practice.z.statement"), givens, questions)
