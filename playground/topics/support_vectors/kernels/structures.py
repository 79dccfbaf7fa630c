"""A string, tree or graph is compared with each example in turn, and then classified."""

import numpy as np

from playground.algorithms.svm.structured import Structure
from playground.algorithms.svm.typed_examples import Examples
from playground.arrays import Floats
from playground.scene.colors import ACCENT, INK, MUTED, PAPER
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.scene.shapes import corners, rectangles, segments
from playground.scene.worked import worked
from playground.wording import count, num

PART_NOUNS = {"strings": "substring", "trees": "subtree", "graphs": "neighbourhood"}
MAX_ROWS = 7


def structures_scene(fit: FitResult) -> Scene:
    examples: Examples = fit.options.read()
    gram = examples.counts @ examples.counts.T
    n = len(examples.y)
    shared = [np.flatnonzero(row * examples.counts[-1]) for row in examples.counts[:-1]]
    panels: list[Panel | TablePanel] = [
        _cards(fit, examples, gram[-1]),
        _parts_table(examples, shared),
        _gram_table(examples, gram),
    ]
    noun = PART_NOUNS[fit.options.kind]
    captions = [
        Caption(
            f"These examples have no coordinates, so the feature map φ counts their parts. The {n + 1} "
            f"{fit.options.kind} contain {count(len(examples.parts), 'different ' + noun)}.",
            "K(u, v) = φ(u)·φ(v) = Σ_{p} φ_{p}(u) φ_{p}(v)",
            f"p = 1, …, {len(examples.parts)}",
        )
    ]
    for i, parts in enumerate(shared):
        products = [f"{examples.counts[-1, p]:.0f}×{examples.counts[i, p]:.0f}" for p in parts]
        captions.append(
            Caption(
                f"The query q and example {i + 1} have {count(len(parts), noun)} in common, "
                f"and their kernel value is {gram[-1, i]:.0f}.",
                "K(q, x) = Σ_{p} φ_{p}(q) φ_{p}(x)",
                f"K(q, x_{{{i + 1}}}) = " + _sum(products, 7) + f"{gram[-1, i]:.0f}",
            )
        )
    captions.append(_verdict(fit, examples, gram[-1, :n]))
    ending = "" if fit.run.status == "converged" else None
    return Scene(panels, captions, ending=ending, main_share=0.6, pace=0.7)


def _sum(terms: list[str], most: int) -> str:
    return " + ".join(terms[:most] + ["…"] * (len(terms) > most)) + " = " if terms else ""


def _verdict(fit: FitResult, examples: Examples, kernel_values: Floats) -> Caption:
    final = fit.run.final
    terms = final.alpha * final.problem.y * kernel_values
    first, second = np.bincount(examples.y, terms)
    score = terms.sum() + final.b
    predicted = examples.classes[int(score > 0)]
    return Caption(
        f"The SVM adds up the kernel values, weighted by α, and predicts “{predicted}”."
        if fit.run.status != "infeasible"
        else "These counts cannot separate the two classes.",
        "f(q) = Σ α_{i}y_{i} K(x_{i}, q) + b",
        "f(q) = " + worked("{} + {} + {}", first, second, final.b, equals=score),
    )


def _cards(fit: FitResult, examples: Examples, kernel_values: Floats) -> Panel:
    """A card for each example, a column for each class, and the query between them."""
    n, kind, sizes = len(examples.y), fit.options.kind, np.bincount(examples.y)
    height = 1 / max(sizes.max(), 2)
    row = np.append(np.concatenate([np.arange(size) - (size - 1) / 2 for size in sizes]), 0)
    centres = np.column_stack([np.append(2.0 * examples.y - 1, 0), 0.5 - row * height])
    half = np.array([0.45, 0.46 * height])
    colors = np.append(examples.y, MUTED)
    (left, bottom), (right, top) = (centres - half).T, (centres + half).T
    current = np.eye(n + 2, n + 1, -1)
    current[:, n] = current[:, :n].any(axis=1)
    layers: list[Layer] = [
        rectangles(left, right, bottom, top, color=colors, fill=0.1),
        Lines(
            *(np.hstack([c, c[:, :1]]) for c in corners(left, right, bottom, top)),
            color=colors,
            opacity=Steps(current),
        ),
        Labels(
            left,
            top,
            [*(f"x_{{{i + 1}}}" for i in range(n)), "q"],
            align="left",
            shift=(7, 13),
            size=15,
            math=True,
        ),
        Labels(
            right[:n],
            top[:n],
            [f"K = {k:.0f}" for k in kernel_values[:n]],
            align="right",
            shift=(-7, 13),
            since=np.arange(n) + 1,
        ),
        Labels(
            centres[:n, 0],
            bottom[:n],
            [f"α = {num(a, 2)}" for a in fit.run.final.alpha],
            shift=(0, -10),
            size=12,
            since=n + 1,
        ),
    ]
    for at, structure in enumerate(examples.structures):
        places = centres[at] + half * [0.82, 0.58] * _layout(structure, kind)
        glow = np.zeros((n + 2, len(places)))
        for i in range(n) if at == n else [at]:
            glow[i + 1] = _shared_nodes(structure, examples.structures[i if at == n else n])
        if structure.edges:
            layers.append(segments(*places[np.transpose(structure.edges)], color=MUTED, width=1.5))
        if kind == "graphs":
            layers.append(Points(*places.T, color=PAPER, outline=MUTED, symbol=0, size=22))
        size = min(20, 230 / len(places)) if kind == "strings" else 13
        layers += [
            Points(*places.T, color=ACCENT, symbol=0, size=27, opacity=Steps(0.55 * glow)),
            Labels(places[:, 0], places[:, 1], [label[:10] for label in structure.labels], size=size),
        ]
    legend = [
        *(Key(name, code, "area") for code, name in enumerate(examples.classes)),
        Key("query", MUTED, "area"),
    ]
    legend.append(Key("in a shared part", ACCENT, "point", 0))
    return Panel(kind.capitalize(), Axis("", -1.5, 1.5), Axis("", 0, 1), layers, bare=True, legend=legend)


def _shared_nodes(structure: Structure, other: Structure) -> Floats:
    """Stronger for a node that lies in more of the shared parts."""
    cover, theirs = np.zeros(len(structure.labels)), other.counts
    for name, nodes in structure.parts:
        cover[nodes] += name in theirs
    return cover / (cover + 1)


def _layout(structure: Structure, kind: str) -> Floats:
    """Each node's place, within ±1."""
    n = len(structure.labels)
    if kind == "strings":
        return np.column_stack([(np.arange(n) - (n - 1) / 2) * min(0.27, 2 / n), np.zeros(n)])
    if kind == "graphs":
        angles = np.pi - 2 * np.pi * np.arange(n) / n
        return np.column_stack([0.7 * np.cos(angles), np.sin(angles)])
    depth, leaf = np.zeros(n), np.ones(n, dtype=bool)
    for parent, child in structure.edges:
        depth[child], leaf[parent] = depth[parent] + 1, False
    x = 2 * (np.cumsum(leaf) - 0.5) / leaf.sum() - 1
    for _, nodes in structure.parts:
        x[nodes[0]] = x[nodes][leaf[nodes]].mean()
    return np.column_stack([x, 1 - 2 * depth / max(depth.max(), 1)])


def _parts_table(examples: Examples, shared: list[Floats]) -> TablePanel:
    query = examples.counts[-1]
    own = [[examples.parts[p][:40], f"{query[p]:.0f}"] for p in np.flatnonzero(query)]
    products = [
        [
            [examples.parts[p][:30], *(f"{v:.0f}" for v in (query[p], row[p], query[p] * row[p]))]
            for p in parts
        ]
        for row, parts in zip(examples.counts, shared, strict=False)
    ]
    headers = [["Shared part", "In q", f"In example {i + 1}", "Product"] for i in range(len(shared))]
    tables = [own, *products, own]
    return TablePanel(
        "Counts of parts",
        Steps([["Part", "In q"], *headers, ["Part", "In q"]]),
        Steps([rows[:MAX_ROWS] for rows in tables]),
        note=Steps([f"{MAX_ROWS} of {len(rows)}" * (len(rows) > MAX_ROWS) for rows in tables]),
    )


def _gram_table(examples: Examples, gram: Floats) -> TablePanel:
    """All that the SVM needs to know about the examples. The query's row fills in as it is compared."""
    n = len(examples.y)
    rows = [[str(i + 1), *(f"{k:.0f}" for k in gram[i, :n])] for i in range(n)]
    query = [["q", *(f"{k:.0f}" if i < t else "" for i, k in enumerate(gram[n, :n]))] for t in range(n + 2)]
    classes = [(i + 1, 0, int(code)) for i, code in enumerate(examples.y)]
    return TablePanel(
        "Gram matrix",
        ["K", *(str(i + 1) for i in range(n))],
        Steps([[row, *rows] for row in query]),
        Steps([[*classes, (0, t, ACCENT) if 0 < t <= n else (0, 0, INK)] for t in range(n + 2)]),
    )
