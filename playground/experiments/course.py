"""A short first course: which pages it visits, how each one opens, and what to do there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class CourseStep(NamedTuple):
    title: str
    opening: Mapping[str, str]  # the data and settings that suit the tasks, as a link's parameters
    tasks: Sequence[str]  # Markdown. Bold is only for the names of controls, and a test looks for each.


COURSE = {
    "data": CourseStep(
        "Data",
        {},
        [
            "Each point is one example. Its position shows two features, and its colour shows its class. "
            "Point at one, or tap it, to read them.",
            "Increase **Noise** until the classes overlap. Can you still tell the class of a point "
            "from its position?",
            "Press **Draw** and add a few points far from the others. Watch the mean of each feature change.",
        ],
    ),
    "gradient-descent": CourseStep(
        "Linear regression",
        {"step": "0"},  # paused, so that the visitor tries first
        [
            "Drag the two rings to fit the line to the points. Make the squares, which show the errors, "
            "as small as you can.",
            "Press **Play**. Gradient descent starts from your line and improves it. How close were you?",
            "Increase **Learning rate α** slowly. At first fewer steps are needed. What happens above 2?",
        ],
    ),
    "knn": CourseStep(
        "Nearest neighbours",
        {},
        [
            "Drag the red ring, which is a new point. Its nearest neighbours vote for its class. "
            "Find a place where the vote is close.",
            "Set **Neighbours k** to 1, and then to 25. Which value gives smoother borders between "
            "the classes?",
            "Open **Choose k**. Why is the training accuracy always 100% when k is 1?",
        ],
    ),
    "regularization": CourseStep(
        "Overfitting and testing",
        {"method": "none", "degree": "1", "panels": "1,2"},
        [
            "The model learns from the filled points and is tested on the hollow ones. "
            "Raise **Polynomial degree** to 5. Both errors fall.",
            "Now raise it to 12. The training error falls again, but the test error rises. "
            "This is overfitting.",
            "Choose **Ridge**, which adds a penalty for large weights. The curve becomes smoother, and the "
            "test error falls.",
        ],
    ),
    "k-means": CourseStep(
        "k-means clustering",
        {},
        [
            "These points have no classes. Press **First step**, then **Step forward** a few times, "
            "to see the two steps that k-means repeats.",
            "Set **Clusters k** to 2, and then to 6. k-means finds as many clusters as you ask for, "
            "even if the data has four groups.",
            "Open **Choose k**. Find the elbow: the value of k after which the curve falls only slowly.",
        ],
    ),
    "pca": CourseStep(
        "Principal components",
        {"view": "turn"},
        [
            "Drag the ring to turn the axis. Find the direction in which the points are most spread out.",
            "Open **Steps** and press **Play**. PCA finds the same direction, and describes each point "
            "with one number instead of two.",
            "Increase **Noise**. How much of the variance does one component keep now?",
        ],
    ),
}
