"""Eigenfaces: a face as a weighted sum, recognition, and the faces that they were learnt from."""

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.data.images import FACE_SIZE
from playground.scene.colors import ACCENT, GOOD, INK, PAPER
from playground.scene.curves import curve_panel
from playground.scene.fit_result import FitResult
from playground.scene.layers import Steps
from playground.scene.panels import Axis, Caption, Curve, Scene
from playground.topics.dimensions.pca_images.datasets import as_pixels
from playground.topics.dimensions.pca_images.image_grid import ImageGrid, signed_pixels
from playground.wording import count, num, percent, term

HEIGHT = FACE_SIZE[1] / FACE_SIZE[0]
SIDE_ASPECT = 1.6  # of a panel beside the main one
MAX_FACES = 40  # in the recognition grid
MAX_PEOPLE = 12


def distances_by_step(fit: FitResult, X: Floats) -> Floats:
    """(steps, faces, people)"""
    Z = fit.run.final.weights(X)
    return np.array([step.distances(Z) for step in fit.run.steps])


def accuracies(fit: FitResult, X: Floats, y: Ints) -> Floats:
    return (distances_by_step(fit, X).argmin(axis=2) == y).mean(axis=1)


def sum_scene(fit: FitResult) -> Scene:
    steps, final = fit.run.steps, fit.run.final
    kind, X, y = fit.problem.scored_part
    chosen = (fit.options.face - 1) % len(X)
    Z, k = final.weights(X[[chosen]]), np.arange(len(steps))
    sums = np.vstack([step.rebuild(Z) for step in steps])
    errors = np.sqrt(((sums - X[chosen]) ** 2).mean(axis=1))

    grid = ImageGrid(len(steps), HEIGHT)
    images = np.vstack([as_pixels(final.pca.mean), signed_pixels(final.components)])
    weights = [f"{'+' * bool(z >= 0)}{num(round(z))}" for z in Z[0]]
    layers = [
        *grid.images(_faces(images)),
        grid.frames(color=PAPER, fill=0.7, until=k),
        grid.frames(color=ACCENT, fill=0.001, width=3, since=k, until=k + 1),
        grid.labels(["mean", *weights], since=k),
    ]
    main = grid.panel("The mean and the eigenfaces", layers, note="with this face’s weights")
    pair = ImageGrid(2, HEIGHT, SIDE_ASPECT, label_room=0.18)
    labels = Steps([[f"{kind}: {_name(fit, y[chosen])}", f"mean + {j}"] for j in k])
    both = pair.images([_faces(X[[chosen]])[0], Steps(_faces(sums))])
    face = pair.panel(f"A {_origin(fit)}face and its reconstruction", [*both, pair.labels(labels)])
    curve = curve_panel(
        "RMSE, in grey levels",
        "Eigenfaces k",
        [Curve("RMSE", k, errors, ACCENT)],
        zero=True,
        note=Steps([num(error, 3) for error in errors]),
    )

    rule = "x′ = μ + z_{1}u_{1} + … + z_{k}u_{k},  z_{j} = u_{j} · (x − μ)"
    start = f"Every face starts as the mean of the {len(fit.problem.X)} training faces."
    captions = [Caption(start, rule, "x′ = μ")]
    for j in k[1:]:
        terms = [f"{term(round(Z[0, i]))} u_{{{i + 1}}}" for i in range(j)]
        captions.append(
            Caption(
                f"Eigenface {j} explains {percent(steps[j].share - steps[j - 1].share)} of the variance. "
                f"Adding it with weight {weights[j - 1]} changes the error from {num(errors[j - 1], 3)} to "
                f"{num(errors[j], 3)}.",
                rule,
                " + ".join(["x′ = μ", *(terms if j <= 3 else [*terms[:2], "…", terms[-1]])]),
            )
        )
    return Scene([main, face, curve], captions, unit="Eigenfaces", pace=3, run_steps=steps)


def recognition_scene(fit: FitResult) -> Scene:
    problem, steps = fit.problem, fit.run.steps
    kind, X, y = fit.problem.scored_part
    distances, k = distances_by_step(fit, X), np.arange(len(steps))
    named = distances.argmin(axis=2)
    right = named == y

    shown = min(len(X), MAX_FACES)
    grid, colors = ImageGrid(shown, HEIGHT), np.where(right, GOOD, ACCENT)[:, :shown]
    names = [_name(fit, person) for person in range(len(problem.classes))]
    verdicts = [
        [
            f"✓ {names[a]}" if a == b else f"{_name(fit, a, 4)} ≠ {_name(fit, b, 4)}"
            for a, b in zip(row, y[:shown], strict=False)
        ]
        for row in named
    ]
    layers = [
        *grid.images(_faces(X[:shown])),
        grid.frames(color=ACCENT, fill=0.15, width=3, opacity=Steps(1.0 * ~right[:, :shown])),
        grid.labels(Steps(verdicts), color=Steps(colors)),
    ]
    notes = [f"{row.sum()} of {len(y)} recognised" for row in right]
    main = grid.panel(f"{_origin(fit)}{kind} faces".capitalize(), layers, note=Steps(notes))

    people = ImageGrid(min(len(names), MAX_PEOPLE), HEIGHT, SIDE_ASPECT)
    means = np.stack([_faces(step.rebuild(step.centroids[: people.n])) for step in steps], axis=1)
    known = people.panel(
        "Each person’s mean",
        [*people.images(map(Steps, means)), people.labels(names[: people.n])],
        note=Steps([f"from {count(j, 'eigenface')}" for j in k]),
    )
    curves = [Curve("training", k, 100 * accuracies(fit, problem.X, problem.y), INK)]
    if len(problem.X_test):
        curves.append(Curve(kind, k, 100 * right.mean(axis=1), ACCENT))
    curve = curve_panel("Accuracy (%)", "Eigenfaces k", curves, y=Axis("", 0, 105))

    rule = "person = argmin_{p} ‖z − m_{p}‖"
    captions = [
        Caption(
            "With no eigenfaces, all faces look the same, so the first person is predicted for all of them.",
            rule,
        )
    ]
    for j in k[1:]:
        nearest = ", ".join(num(distance, 3).replace(",", "") for distance in np.sort(distances[j, 0])[:3])
        captions.append(
            Caption(
                f"Each face is described by {count(j, 'weight')} instead of {X.shape[1]:,} pixels. The "
                f"nearest mean gives the correct person for {right[j].sum()} of {len(y)} {kind} faces "
                f"({percent(right[j].mean())}).",
                rule,
                f"first face: the smallest distances are {nearest}",
            )
        )
    return Scene([main, known, curve], captions, unit="Eigenfaces", pace=3, run_steps=steps)


def gallery_scene(fit: FitResult) -> Scene:
    problem = fit.problem
    order = np.argsort(problem.y, kind="stable")
    grid = ImageGrid(len(order), HEIGHT, aspect=2.2, label_room=0.3)
    layers = [
        *grid.images(_faces(problem.X[order])),
        grid.labels([_name(fit, p) for p in problem.y[order]]),
    ]
    sentence = (
        f"There are {len(order)} training images of {count(len(problem.classes), 'person', 'people')}. Each "
        f"is a row of {problem.X.shape[1]:,} grey levels. Another {len(problem.X_test)} images are kept for "
        "testing."
    )
    return Scene([grid.panel(f"The {_origin(fit)}training faces", layers)], [Caption(sentence)], ending="")


def _faces(rows: Floats) -> Array:
    return as_pixels(rows).reshape(-1, FACE_SIZE[1], FACE_SIZE[0])


def _name(fit: FitResult, person: int, most: int = 8) -> str:
    """A long name keeps its end, which is often all that differs: subject01, subject02."""
    name = fit.problem.classes[person]
    return name if len(name) <= most else f"{name[: most - 3]}…{name[-2:]}"


def _origin(fit: FitResult) -> str:
    return "" if fit.options.portraits else "synthetic "
