"""The lessons of the page on estimating parameters."""

from collections.abc import Sequence

from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import num, percent


def three_heads(fits: Sequence[FitResult]) -> Finding:
    final = fits[0].run.final
    return Finding(
        final.mle == 1 and 0.5 < final.map < 0.7,
        f"The MLE is {num(final.mle)}, which says that tails can never happen. The prior acts like a few "
        f"earlier tosses of a fair coin, so the MAP estimate is only {num(final.map, 2)}. The posterior "
        f"gives tails a probability of {percent(1 - final.mean)} on the next toss.",
    )


def flat_prior(fits: Sequence[FitResult]) -> Finding:
    seen = fits[0].run.steps[1:]
    final = seen[-1]
    return Finding(
        all(step.map == step.mle for step in seen),
        f"The two estimates were equal after each of the {len(seen)} tosses, ending at {num(final.map, 3)}. "
        f"A flat prior multiplies the likelihood by a constant, which does not move its maximum. The "
        f"posterior also shows the uncertainty: its standard deviation is {num(final.deviation, 2)}.",
    )


def outweighed(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    prior, early, final, truth = (*(fit.run.steps[t] for t in (0, 10, -1)), fit.options.chance)
    return Finding(
        abs(early.map - truth) > 0.3 and abs(final.map - truth) < 0.05,
        f"After {early.n} tosses the MAP estimate was still {num(early.map, 2)}. After {final.n:,} it is "
        f"{num(final.map, 2)}, near the true {num(truth)}. The prior counts as only "
        f"{num(prior.a + prior.b - 2)} tosses, so with enough data it has almost no effect.",
    )


LESSONS = {
    "three-heads": Lesson(
        "Three heads in a row",
        Setup(settings={"tosses": "HHH"}),
        predict="A coin lands heads three times. What is the maximum likelihood estimate of its probability "
        "of heads? Do you believe that estimate?",
        watch="The likelihood is highest at θ = 1, but the posterior moves only a little.",
        explain=three_heads,
        next_try="Type more heads. How many are needed for a MAP estimate of 0.9?",
    ),
    "flat": Lesson(
        "With a flat prior, MAP equals MLE",
        Setup(settings={"a": 1.0, "b": 1.0, "n_tosses": 20}),
        predict="This prior gives every θ the same density. How far apart will the MAP estimate and the MLE "
        "be?",
        watch="Compare the posterior with the likelihood after each toss.",
        explain=flat_prior,
        next_try="Increase a and b to 2, and watch the first toss again.",
    ),
    "wrong-prior": Lesson(
        "Enough data corrects a wrong prior",
        Setup(settings={"a": 3.0, "b": 20.0, "n_tosses": 1000}),
        predict="The prior says that heads are rare, but this coin lands heads 75% of the time. Will the "
        "MAP estimate get close to 0.75?",
        watch="The posterior moves away from the prior and towards the likelihood.",
        explain=outweighed,
        next_try="Make the prior stronger, with b = 100. How many tosses are needed now?",
    ),
}
