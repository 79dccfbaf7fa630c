"""What an ensemble's members and its rule say at each step, in numbers and in words."""

import numpy as np

from playground.algorithms.ensembles.rules import Gating, MajorityVote, Stacking, credit_of
from playground.algorithms.multiclass.votes import winners
from playground.arrays import Floats, Mask
from playground.scene.evaluation_panels import grid_for, model_colors, model_name
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.wording import num, percent, term


class EnsemblePredictions:
    """What each step of a run predicts on the test points, or on the training points if there are none."""

    def __init__(self, fit: FitResult) -> None:
        self.fit, self.problem = fit, fit.problem
        self.rule, self.final = fit.run.algorithm, fit.run.final
        problem, self.M = self.problem, len(self.final.members)
        self.part, self.X, self.y = problem.scored_part
        self.names = [f"{m}: {model_name(member.model)}" for m, member in enumerate(self.final.members, 1)]
        self.colors = np.array(model_colors(problem)[: self.M])
        self.combiners = [step.combiner for step in fit.run.steps[self.M :]]
        self.wrong: Mask = np.array([winners(scores) for scores in self.scores_at(self.X)]) != self.y
        self.accuracies = 1 - self.wrong.mean(axis=1)

    def grid(self, columns: int) -> Grid:
        return grid_for(self.problem, [member.fitted for member in self.final.members], columns)

    def scores_at(self, X: Floats) -> Floats:
        """A row for each step. Members' opinions level off, so their own scores place a boundary better."""
        own = [member.leads(X) for member in self.final.members]
        H = np.stack([m.opinion(f) for m, f in zip(self.final.members, own, strict=True)], axis=-1)
        return np.array([*own, *(self.rule.combine(combiner, H, X) for combiner in self.combiners)])

    def result(self, step: int = -1) -> str:
        alone = self.accuracies[: self.M]
        return (
            f"The ensemble’s {self.part} accuracy is {percent(self.accuracies[step])}. The best member has "
            f"{percent(alone.max())}, and the members’ mean is {percent(alone.mean())}."
        )


def captions_of(ensemble: EnsemblePredictions) -> list[Caption]:
    rule, final, captions = ensemble.rule, ensemble.final, []
    where = "its own strip of the points" if rule.training == "strip" else "all the training points"
    for m, member in enumerate(final.members):
        formulas = (
            "h_{m}(x) = tanh(f_{m}(x) / s_{m})",
            f"h_{{{m + 1}}}(x) = tanh(f_{{{m + 1}}}(x) / {num(member.unit, 2)})",
        )
        if isinstance(rule, MajorityVote):  # which has no use for opinions
            formulas = (
                "ε_{m} = error rate in cross-validation",
                f"ε_{{{m + 1}}} = {num(member.wrong.mean(), 3)}",
            )
        captions.append(
            Caption(
                f"Member {m + 1} ({model_name(member.model)}) is trained on {where}. Its {ensemble.part} "
                f"accuracy is {percent(ensemble.accuracies[m])}. In cross-validation, it misclassifies "
                f"{member.wrong.sum():,} of {len(member.wrong):,} points.",
                *formulas,
            )
        )
    if isinstance(rule, Gating):
        for t, gate in enumerate(ensemble.combiners):
            J = gate.cost(ensemble.problem.X, credit_of(final))[0]
            lead = (
                f"Round {t}: in each region, the gate moves weight to the members that are correct there."
                if t
                else "At first, the gate gives every member the same weight."
            )
            told = ensemble.result(ensemble.M + t)
            captions.append(
                Caption(f"{lead} {told}", "F(x) = Σ g_{m}(x) h_{m}(x)", f"the gate’s cost J = {num(J, 3)}")
            )
        return captions
    if isinstance(rule, MajorityVote):
        split = ensemble.wrong[: ensemble.M].any(axis=0) & ~ensemble.wrong[: ensemble.M].all(axis=0)
        lost = ensemble.wrong[-1][split]
        worked = f"where members disagree: {(~lost).sum()} correct, {lost.sum()} wrong"
        sentence = f"Each member has one vote, and the majority decides. {ensemble.result()}"
        return [*captions, Caption(sentence, "ŷ = the class with the most votes", worked)]
    terms = " + ".join(f"{term(w, 2)} h_{{{m}}}" for m, w in enumerate(final.combiner[-ensemble.M :], 1))
    if isinstance(rule, Stacking):
        lead = "A logistic regression learns how to weight the members’ scores."
        symbols = "F(x) = w_{0} + Σ w_{m} h_{m}(x)"
        terms = f"{num(final.combiner[0], 2)} + {terms}"
    else:
        lead = "A member with fewer errors in cross-validation gets a larger weight."
        symbols = "F = Σ w_{m} h_{m},  w_{m} ∝ ln((1 − ε_{m})/ε_{m})"
        symbols += " + ln(K − 1)" * (len(ensemble.problem.classes) > 2)
    return [*captions, Caption(f"{lead} {ensemble.result()}", symbols, f"F = {terms}")]
