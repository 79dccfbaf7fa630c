"""Which pages may answer with a message in place of a picture, and with which. All others must draw."""

EVERY_PAGE, CLASSIFIERS = "*", "classes"
PARTITIONS = "k-means hierarchical gaussian-mixture"

# Awkward data -> words of the message -> who gives it, each as page, page/method or page/method/view.
ON_AWKWARD_DATA = {
    "no points": {"There are no points yet": EVERY_PAGE},
    "one point": {
        "there is nothing to tell apart": CLASSIFIERS,
        "only 1 distinct point": PARTITIONS,
        "no direction has any variance": "pca embeddings/ica",
        "t-SNE needs from 3": "embeddings/tsne",
    },
    "two points": {
        "folds but only 2 points": "feature-selection/wrapper combining cross-validation",
        "With one fold held out": "feature-selection/filter/leak feature-selection/l1/leak",
        "only 2 distinct points": PARTITIONS,
        "t-SNE needs from 3": "embeddings/tsne",
        "ICA cannot find 2 sources": "embeddings/ica",
        "No point is unlabelled": "semi-supervised",
    },
    "duplicates": {
        "test needs test points": "cross-validation/two-models/mcnemar",
        "only 1 distinct point": PARTITIONS,
        "no direction has any variance": "pca embeddings/ica",
        "there is nothing to map": "embeddings/tsne",
    },
    "one class": {"there is nothing to tell apart": CLASSIFIERS},
    "no labels": {"this data has no labels": CLASSIFIERS},
    "a constant column": {"ICA cannot find 2 sources": "embeddings/ica"},
}
AT_EXTREMES = [
    ({"kernel": "chi2", "shift": False}, "needs features of 0 or more"),
    ({"features": ()}, "The network has no inputs"),
]


def refusal_of_data(name, slug, method_name, view, method):
    if method.own_problem:
        return ""
    names = {
        EVERY_PAGE,
        method.requirements.target,
        slug,
        f"{slug}/{method_name}",
        f"{slug}/{method_name}/{view}",
    }
    return next(
        (words for words, who in ON_AWKWARD_DATA.get(name, {}).items() if names & set(who.split())), ""
    )


def refusal_of_settings(settings):
    return next((words for refused, words in AT_EXTREMES if settings == refused), "")


def assert_refused_only_with(words, built):
    """No words means that there must be a picture."""
    assert words in built.error if words else not built.error, built.error or f"Expected: {words}"
