"""What each stage of cleaning did, in this table's numbers."""

from playground.data.cleaning.imputing import MeanImputer
from playground.data.cleaning.pipeline import CleaningResult
from playground.data.cleaning.spellings import Fix
from playground.data.reading.notes import listed, quoted
from playground.scene.panels import Caption
from playground.scene.worked import worked
from playground.wording import count, num


def captions(cleaning: CleaningResult, focus: str) -> list[Caption]:
    """Formulas are worked for the column `focus`, where they apply to it."""
    raw = cleaning.tables["raw"]
    opening = (
        f"The original table has {count(len(raw), 'row')}, {count(raw.shape[1], 'column')} and "
        f"{count(int(raw.isna().sum().sum()), 'missing value')}."
    )
    return [
        Caption(opening),
        Caption(_merge(cleaning)),
        Caption(_spellings(cleaning)),
        Caption(_duplicates(cleaning)),
        _missing_values(cleaning, focus),
        Caption(_encoding(cleaning)),
        _scaling(cleaning, focus),
    ]


def describe_fix(fix: Fix) -> str:
    old = quoted(fix.old) if isinstance(fix.old, str) else num(fix.old)
    return f"{old} → {'missing' if fix.new is None else quoted(fix.new)}"


def _names(columns: list[str]) -> str:
    return listed([quoted(name) for name in columns]) if len(columns) < 4 else count(len(columns), "column")


def _merge(cleaning: CleaningResult) -> str:
    raw, merged = cleaning.tables["raw"], cleaning.tables["merge"]
    if not cleaning.choices.second:
        return "Merge: there is no second table, so nothing changes."
    added = list(merged.columns[raw.shape[1] :])
    return (
        f"Merge: {cleaning.matched:,} of {count(len(raw), 'row')} have a matching "
        f"{quoted(cleaning.choices.key)} in the second table, which adds "
        f"{_names(added) if added else 'no column'}."
        + " The other rows get missing values."
        * (cleaning.matched < len(raw))
    )


def _spellings(cleaning: CleaningResult) -> str:
    made = cleaning.confirmed
    waiting = len(cleaning.suggestions) - len(made)
    rest = f" You can confirm {count(waiting, 'suggestion')} in the sidebar." if waiting else ""
    if not made:
        return "Errors: nothing was changed." + rest if waiting else "Errors: no value looks wrong."
    examples = listed([describe_fix(fix) for fix in made[:2]])
    return f"Errors: we corrected {count(sum(fix.cells for fix in made), 'cell')}, such as {examples}.{rest}"


def _duplicates(cleaning: CleaningResult) -> str:
    if not cleaning.copies and not cleaning.conflicts:
        return "Duplicates: no row repeats another."
    before, after = (len(cleaning.tables[stage]) for stage in ("spellings", "duplicates"))
    found = [count(cleaning.copies, "exact copy", "exact copies")]
    found += [f"{count(cleaning.conflicts, 'row')} with a conflicting label"] * bool(cleaning.conflicts)
    outcome = (
        f"The table goes from {before:,} to {count(after, 'row')}"
        if after < before
        else "All were kept; you can drop them in the sidebar"
    )
    return f"Duplicates: we found {listed(found)}. {outcome}."


def _missing_values(cleaning: CleaningResult, focus: str) -> Caption:
    before, after = cleaning.tables["duplicates"], cleaning.tables["gaps"]
    if not cleaning.strategies:
        return Caption("Missing values: no feature has any.")
    kept = before.loc[after.index]
    done = []
    for by_mean, how in ((True, "filled with the mean or mode"), (False, "predicted from other columns")):
        names = [
            name for name, imputer in cleaning.imputers.items() if isinstance(imputer, MeanImputer) == by_mean
        ]
        if cells := int(kept[names].isna().sum().sum()):
            done.append(f"{count(cells, 'cell')} {how}")
    if len(after) < len(before):
        done.append(f"{count(len(before) - len(after), 'row')} dropped")
    if dropped := [name for name in before if name not in after]:
        done.append(f"{_names(dropped)} dropped")
    if flags := sum(name not in before for name in after):
        done.append(f"{count(flags, 'indicator column')} added")
    sentence = f"Missing values: {listed(done or ['left as they are'])}."
    imputer = cleaning.imputers.get(focus)
    if imputer is None or before[focus].dtype.kind != "f" or kept[focus].count() < 2:
        return Caption(sentence)
    spreads = " to ".join(num(table[focus].std(ddof=0)) for table in (kept, after))
    sentence += f" The standard deviation of {quoted(focus)} goes from {spreads}."
    if not isinstance(imputer, MeanImputer):
        return Caption(sentence, "x ← w·z + b", f"z: {count(len(imputer.predictors), 'other column')}")
    known = kept[focus].drop(cleaning.test_rows).dropna()
    return Caption(
        sentence,
        "x ← (Σ x_{i}) / n",
        "x ← " + worked("{} / {}", known.sum(), len(known), equals=imputer.value, digits=4),
    )


def _encoding(cleaning: CleaningResult) -> str:
    spread, ranked = (
        [name for name, encoding in cleaning.encodings.items() if encoding == wanted]
        for wanted in ("one-hot", "ordinal")
    )
    done = []
    if spread:
        columns = sum(len(cleaning.encoded[name]) for name in spread)
        done.append(f"{_names(spread)} became {count(columns, 'column')} of 0 and 1")
    if ranked:
        done.append(f"{_names(ranked)} became the numbers 0, 1, 2, … in order")
    if kept := [name for name in cleaning.encodings if name not in cleaning.encoded]:
        unasked = any(name not in cleaning.choices.encodings for name in kept)
        done.append(f"{_names(kept)} stayed text" + ", to keep the table small enough" * unasked)
    return f"Encoding: {'; '.join(done) or 'no text column was turned into numbers'}."


def _scaling(cleaning: CleaningResult, focus: str) -> Caption:
    if not cleaning.scalers:
        return Caption("Scaling: none, so each column keeps its own unit.")
    z_score = cleaning.choices.scaling == "z-score"
    name = focus if focus in cleaning.scalers else next(iter(cleaning.scalers))
    scaler, value = cleaning.scalers[name], cleaning.tables["encoding"][name].dropna().iloc[0]
    scaled = scaler.apply(value)[0]
    learnt = count(len(cleaning.tables["scaling"]) - len(cleaning.test_rows), "training row")
    return Caption(
        f"Scaling: we scaled {_names(list(cleaning.scalers))} to "
        f"{'mean 0 and standard deviation 1' if z_score else 'the range 0 to 1'}, using the {learnt}. The "
        f"example scales the first value of {quoted(name)}.",
        "x′ = (x − μ) / σ" if z_score else "x′ = (x − min) / (max − min)",
        worked("({} − {}) / {}", value, scaler.offset[0], scaler.scale[0], equals=scaled),
    )
