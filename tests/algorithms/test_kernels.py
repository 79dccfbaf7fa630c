import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import playground as pg
from playground.algorithms.features import LIFTS, polynomial_features, polynomial_names
from playground.algorithms.svm.structured import count_table, spectrum, subtrees, weisfeiler_lehman
from playground.algorithms.svm.typed_examples import TypedExamples
from playground.oracle.lifted_svm import ORACLE


def gram(parts):
    counts = count_table(parts)[1]
    return (counts @ counts.T).tolist()


def relabelled(graphs, rounds):
    return [weisfeiler_lehman(graph, rounds) for graph in graphs]


def test_polynomial_features_match_scikit_learn():
    X = np.random.default_rng(0).normal(size=(9, 3))
    assert polynomial_features(X, 4) == pytest.approx(
        PolynomialFeatures(4, include_bias=False).fit_transform(X)
    )
    assert polynomial_names(["a", "b"], 3) == ["a", "b", "a²", "a·b", "b²", "a³", "a²·b", "a·b²", "b³"]


@pytest.mark.parametrize(("X", "degree"), [(np.ones((2, 50)), 5), (np.full((2, 1), 1e40), 9), (np.eye(2), 0)])
def test_polynomial_features_refuse_what_cannot_be_held(X, degree):
    with pytest.raises(pg.InputError, match="egree"):
        polynomial_features(X, degree)


@pytest.mark.parametrize("lift", LIFTS.values(), ids=LIFTS)
def test_each_lift_has_its_kernel(lift):
    X = np.random.default_rng(0).normal(size=(5, 2))
    assert lift(X) @ lift(X).T == pytest.approx(np.array([[lift.kernel(u, v) for v in X] for u in X]))


def test_spectrum_kernel_counted_by_hand():
    # banana has ba, an ×2, na ×2; ananas has an ×2, na ×2, as.
    assert gram([spectrum(word, 2) for word in ("banana", "ananas", "a")]) == [
        [9, 8, 0],
        [8, 9, 0],
        [0, 0, 0],
    ]


def test_subtree_kernel_counted_by_hand():
    # Shared: a (twice against once), b, and B(a b). Order matters, so B(b a) is another subtree.
    trees = "S(a B(a b))", "T( B (a, b) )", "B(b a)"
    assert gram([subtrees(tree) for tree in trees]) == [[7, 4, 3], [4, 4, 2], [3, 2, 3]]


@pytest.mark.parametrize("text", ["", "S(a", "S(a))", "(a)", "a b"])
def test_malformed_trees(text):
    with pytest.raises(pg.InputError, match="brackets"):
        subtrees(text)


def test_weisfeiler_lehman_kernel_counted_by_hand():
    # Round 0: 2·2 + 1·1. Round 1 adds nothing in common: C(C), C(C O), O(C) against C(O) ×2, O(C C).
    graphs = "C1-C2-O", "C1-O-C2", "O-C7 C3-C7"
    assert gram(relabelled(graphs, 0))[0] == [5, 5, 5]
    assert gram(relabelled(graphs, 1)) == [[8, 5, 8], [5, 10, 5], [8, 5, 8]]
    assert gram(relabelled(graphs, 2))[0] == [11, 5, 11]


def test_weisfeiler_lehman_cannot_tell_a_hexagon_from_two_triangles():
    hexagon, triangles = relabelled(["a1-a2-a3-a4-a5-a6-a1", "a1-a2-a3-a1 a4-a5-a6-a4"], 3)
    assert hexagon.counts == triangles.counts


@pytest.mark.parametrize("text", ["", "a--b", "1-2"])
def test_malformed_graphs(text):
    with pytest.raises(pg.InputError, match="paths"):
        weisfeiler_lehman(text, 1)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", LIFTS)
def test_a_lifted_svm_agrees_with_scikit_learn(name, classes):
    X = np.random.default_rng(0).normal(size=(60, 2))
    y = np.digitize((X**2).sum(axis=1) + X.prod(axis=1), [0.8, 2][: classes - 1])
    run = pg.LiftedSVM(feature_map=name).fit(X, y)
    assert ORACLE.check(run, X, y).verdict == "agrees"
    assert ORACLE.check(run, X[::-1], y).verdict == "disagrees"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "exactly one line"),
        ("?: abc", "two classes"),
        ("a: abc\nb abd\n?: abe", "Line 2 needs"),
        ("a: ab\nb: ac\n?: ad", "Lower the substring length"),
        ("a: " + "x" * 17, "too long"),
    ],
)
def test_mistyped_examples_name_the_cause(typed, cause):
    with pytest.raises(pg.InputError, match=cause):
        TypedExamples(strings=typed).read()


def test_a_name_repeated_along_a_path_is_one_node_and_not_its_own_neighbour():
    assert weisfeiler_lehman("C-C-O", 1) == weisfeiler_lehman("C-O", 1)
