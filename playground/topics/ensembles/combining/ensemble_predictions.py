"""What a committee's members and its rule say at each step, in numbers and in words."""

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
            f"Together they get {percent(self.accuracies[step])} of the {self.part} points. Alone they "
            f"average {percent(alone.mean())}, and the best, number {alone.argmax() + 1}, gets "
            f"{percent(alone.max())}."
        )


def captions_of(ensemble: EnsemblePredictions) -> list[Caption]:
    rule, final, captions = ensemble.rule, ensemble.final, []
    where = "its own strip" if rule.training == "strip" else "all the training points"
    for m, member in enumerate(final.members):
        formulas = (
            "h_{m}(x) = tanh(f_{m}(x) / s_{m})",
            f"h_{{{m + 1}}}(x) = tanh(f_{{{m + 1}}}(x) / {num(member.unit, 2)})",
        )
        if isinstance(rule, MajorityVote):  # which has no use for opinions
            formulas = "ε_{m} = held-out mistakes / n", f"ε_{{{m + 1}}} = {num(member.wrong.mean(), 3)}"
        captions.append(
            Caption(
                f"Member {ensemble.names[m]}, fitted on {where}, gets {percent(ensemble.accuracies[m])} of "
                f"the {ensemble.part} points. In cross-validation it was wrong on {member.wrong.sum()} of "
                f"{len(member.wrong)}.",
                *formulas,
            )
        )
    if isinstance(rule, Gating):
        for t, gate in enumerate(ensemble.combiners):
            J = gate.cost(ensemble.problem.X, credit_of(final))[0]
            lead = (
                f"Round {t}: trust moves to whoever was right nearby."
                if t
                else "The gate starts by trusting all alike."
            )
            told = ensemble.result(ensemble.M + t)
            captions.append(
                Caption(f"{lead} {told}", "F(x) = Σ g_{m}(x) h_{m}(x)", f"the gate’s cost J = {num(J, 3)}")
            )
        return captions
    if isinstance(rule, MajorityVote):
        split = ensemble.wrong[: ensemble.M].any(axis=0) & ~ensemble.wrong[: ensemble.M].all(axis=0)
        lost = ensemble.wrong[-1][split]
        worked = f"split votes: {(~lost).sum()} won, {lost.sum()} lost"
        sentence = f"Each member casts one vote. {ensemble.result()}"
        return [*captions, Caption(sentence, "ŷ = the class with most votes", worked)]
    terms = " + ".join(f"{term(w, 2)} h_{{{m}}}" for m, w in enumerate(final.combiner[-ensemble.M :], 1))
    if isinstance(rule, Stacking):
        lead = "A logistic regression learns from the held-out opinions."
        symbols = "F(x) = w_{0} + Σ w_{m} h_{m}(x)"
        terms = f"{num(final.combiner[0], 2)} + {terms}"
    else:
        lead = "Fewer held-out mistakes earn more weight."
        symbols = "F = Σ w_{m} h_{m},  w_{m} ∝ ln((1 − ε_{m})/ε_{m})"
        symbols += " + ln(K − 1)" * (len(ensemble.problem.classes) > 2)
    return [*captions, Caption(f"{lead} {ensemble.result()}", symbols, f"F = {terms}")]
