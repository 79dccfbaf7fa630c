"""The lessons of the page on estimating parameters."""

from collections.abc import Sequence

from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import num, percent


def three_heads(fits: Sequence[FitResult]) -> Finding:
    final = fits[0].run.final
    return Finding(
        final.mle == 1 and 0.5 < final.map < 0.7,
        f"The MLE is {num(final.mle)}: it says that tails can never happen. The prior counts as a few "
        f"earlier tosses of a fair coin, so the MAP moved only to {num(final.map, 2)}, and the posterior "
        f"gives the next toss a {percent(1 - final.mean)} chance of tails.",
    )


def flat_prior(fits: Sequence[FitResult]) -> Finding:
    seen = fits[0].run.steps[1:]
    final = seen[-1]
    return Finding(
        all(step.map == step.mle for step in seen),
        f"They were equal after each of the {len(seen)} tosses, ending at {num(final.map, 3)}. Multiplying "
        "by a constant moves no peak, so the posterior is the likelihood, rescaled. It still says more than "
        f"the MLE: its deviation, {num(final.deviation, 2)}, tells how sure to be.",
    )


def outweighed(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    prior, early, final, truth = (*(fit.run.steps[t] for t in (0, 10, -1)), fit.options.chance)
    return Finding(
        abs(early.map - truth) > 0.3 and abs(final.map - truth) < 0.05,
        f"After {early.n} tosses the MAP was still {num(early.map, 2)}; after {final.n:,} it is "
        f"{num(final.map, 2)}, near the true {num(truth)}. The prior is worth {num(prior.a + prior.b - 2)} "
        "tosses and never gains more, so enough data outweighs it.",
    )


LESSONS = {
    "three-heads": Lesson(
        "Three heads in a row",
        Setup(settings={"tosses": "HHH"}),
        predict="An ordinary-looking coin lands heads three times. What is its chance of heads, by "
        "maximum likelihood? And what do you believe?",
        watch="The likelihood’s peak at the edge, and how little the posterior follows it.",
        explain=three_heads,
        next_try="Type more heads. How many does it take to bring the MAP to 0.9?",
    ),
    "flat": Lesson(
        "A flat prior makes MAP the MLE",
        Setup(settings={"a": 1.0, "b": 1.0, "n_tosses": 20}),
        predict="This prior favours no θ over any other. How far apart will the MAP and the MLE be?",
        watch="The posterior and the likelihood, and the two curves of estimates.",
        explain=flat_prior,
        next_try="Raise a and b to 2, and watch the first toss again.",
    ),
    "wrong-prior": Lesson(
        "Data outweighs a wrong prior",
        Setup(settings={"a": 3.0, "b": 20.0, "n_tosses": 1000}),
        predict="The prior is confident that heads are rare, but this coin shows them three times in "
        "four. Will the MAP ever recover?",
        watch="The posterior leaving the prior and catching up with the likelihood.",
        explain=outweighed,
        next_try="Make the prior more stubborn, with b = 100. How many tosses does it take now?",
    ),
}
