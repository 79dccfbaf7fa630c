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
            "Move the mouse over a point, or tap it, to read its two features and its class.",
            "Increase **Noise** until the classes overlap. Can you still tell the class of a point "
            "from its position?",
            "Press **Draw** and add a few points far from the others. Watch the mean of each feature change.",
        ],
    ),
    "gradient-descent": CourseStep(
        "Linear regression",
        {"step": "0"},  # paused, so that the visitor tries first
        [
            "Drag the two round handles to fit the line to the points. "
            "Make the squared errors as small as you can.",
            "Press **Play**. Gradient descent starts from your line and improves it. How close were you?",
            "Increase **Learning rate α** slowly. At first, fewer steps are needed. What happens at α = 1?",
        ],
    ),
    "knn": CourseStep(
        "Nearest neighbours",
        {},
        [
            "Drag the query point (the red ring). Its nearest neighbours vote for its class. "
            "Find a place where the vote is close.",
            "Set **Neighbours k** to 1, and then to 25. Which value gives smoother boundaries between "
            "the classes?",
            "Open **Choose k** and press **First step**, where k is 1. Why is the training accuracy 100%?",
        ],
    ),
    "regularization": CourseStep(
        "Overfitting and testing",
        {"method": "none", "degree": "1", "panels": "1,2"},
        [
            "Filled points train the model, and hollow points test it. "
            "Increase **Polynomial degree** to 5. Both errors fall.",
            "Now increase it to 12. The training error falls again, but the test error rises. "
            "This is overfitting.",
            "Choose **Ridge** in the settings. It adds a penalty for large weights, so the "
            "curve is smoother and the test error falls.",
        ],
    ),
    "k-means": CourseStep(
        "k-means clustering",
        {},
        [
            "Press **First step**, then **Step forward** a few times. In which steps do the centroids move?",
            "Set **Clusters k** to 2, and then to 6. k-means finds as many clusters as you ask for, "
            "although the data has four groups.",
            "Open **Choose k**. Find the elbow: the value of k after which the curve falls only slowly.",
        ],
    ),
    "pca": CourseStep(
        "Principal components",
        {"view": "turn"},
        [
            "Drag the ring to rotate the axis. Find the direction in which the points are most spread out.",
            "Open **Steps** and press **Play**. PCA finds the same direction, and describes each point "
            "with one number instead of two.",
            "Increase **Noise**. How much of the variance does one component keep now?",
        ],
    ),
}
