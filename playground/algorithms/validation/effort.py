"""Roughly how much work each kind of classifier is, in the unit of a `Budget`."""

from math import sqrt
from typing import Any

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.linear.perceptron import Perceptron
from playground.algorithms.neighbours.knn import KNN
from playground.algorithms.networks.architecture import widths_in
from playground.algorithms.networks.neural_network import NeuralNetwork
from playground.algorithms.svm.svm import SVM
from playground.algorithms.trees.adaboost import AdaBoost
from playground.algorithms.trees.decision_tree import DecisionTree
from playground.algorithms.trees.forest import RandomForest


def foreseen_steps(model: Any) -> int:
    """For classifiers that run to a set length; the others' steps are counted afterwards."""
    return model.max_iter if isinstance(model, NeuralNetwork) else getattr(model, "n_estimators", 1)


def step_work(model: Any, n: int, K: int) -> float:
    """One step of training on n points of K classes."""
    match model:
        case SVM():
            return (14 + n / 80) * (2 if model.kernel == "chi2" else 1)
        case Perceptron() | KNN():
            return 4
        case DecisionTree():
            return 25
        case LogisticRegression(solver="newton"):
            weights = (model.degree + 1) * (model.degree + 2) / 2 * (K if K > 2 else 1)
            return 250 + weights**2 * (0.05 + n / 30_000)
        case LogisticRegression():
            return 40 + n * K / 100
        case NeuralNetwork():
            return (len(widths_in(model.hidden_layer_sizes)) + 3) * (12 * n / model.batch(n) + n / 20)
        case RandomForest():
            features = 2 if model.max_features == "all" else 1
            return 200 + n * sqrt(model.max_samples) * (1.3 + 0.3 * K * features)
        case AdaBoost():
            return model.max_depth * (200 + n * K / 20)
    return 50 + n * K / 50


def answer_work(model: Any, n: int, K: int) -> float:
    """Scoring one point, after training on n points of K classes."""
    match model:
        case SVM():
            return (K - 1) * (0.2 + n / (150 if model.kernel == "chi2" else 300))
        case KNN():
            return (1 + n / 1000 + min(model.n_neighbors, n) / 8) * (2 if model.metric == "minkowski" else 1)
        case RandomForest():
            return model.n_estimators * (0.15 + n / 4000)
        case AdaBoost():
            return model.n_estimators * model.max_depth / 50
    return 0.3
