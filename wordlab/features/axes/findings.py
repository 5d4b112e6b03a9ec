"""What axes and the association test found, in sentences; and how, for a paper's methods section."""

from corpora.language import tr
from corpora.wording import first_few, paragraph, with_commas
from wordlab.features.axes.chance import KEPT, LIKE_FREQUENCY
from wordlab.features.axes.course import WINDOW, Courses
from wordlab.features.axes.messages import Axes
from wordlab.features.axes.placement import Placement
from wordlab.features.axes.poles import MISSING_NAMED, NAMED
from wordlab.features.axes.sample import Basis, Sample
from wordlab.features.axes.weat import SAMPLED_SPLITS, Verdict, Weat
from wordlab.groups.methods import methods_paragraph
from wordlab.maths.significance import RISK

SET_NAMED = 2  # words, by which a set is called


def axis_summary(placement: Placement) -> str:
    """It names only the words that lie beyond the chance band."""
    if not any(placement.bands):
        return tr("The vocabulary has too few other words to check whether these positions are chance.")
    sentences = []
    for number, (axis, band) in enumerate(zip(placement.axes, placement.bands, strict=True)):
        beyond = {
            word: spots[number].position for word, spots in placement.spots.items() if spots[number].beyond_chance
        }
        rising = sorted(beyond, key=beyond.__getitem__)
        low = [word for word in rising if band and beyond[word] < band[0]]
        high = [word for word in reversed(rising) if word not in low]
        for pole, words in (axis.poles[1], high), (axis.poles[0], low):
            if words:
                sentences.append(Axes.LEANING(pole=pole, words=first_few(words, NAMED)))
    return paragraph(*sentences) or Axes.NO_LEANING()


def course_summary(courses: Courses, words: list[str]) -> str:
    """Which of these words varies the most. This describes the charts, and is not a test."""
    spans = []
    for word in words:
        known = sorted((step.position, step.period) for step in courses.steps[word] if step.position is not None)
        if len(known) > 1:
            spans.append((known[-1][0] - known[0][0], word, known[0], known[-1]))
    if not spans:
        return tr("None of these words is used often enough to compare periods or groups.")
    _, word, (low, lowest), (high, highest) = max(spans)
    return tr(
        "Of the words below, “{word}” varies the most: from {low:+.2f} ({lowest}) to {high:+.2f} ({highest}). "
        "This may be chance, so look at the error bars too.",
        word=word, low=low, lowest=lowest, high=high, highest=highest,
    )  # fmt: skip


def band_key(placement: Placement) -> str:
    if not any(placement.bands):
        return ""
    return tr(
        "The grey band shows chance. With random words as the poles, all the words that were examined ({words:,}) "
        "stay inside it {share:.0%} of the time.",
        words=placement.examined, share=1 - RISK,
    )  # fmt: skip


def interval_key(sample: Sample) -> str:
    runs = len(sample.repeats)
    if sample.basis == Basis.RESAMPLES:
        return tr("Error bars are 95% confidence intervals from {runs} resamples of the documents.", runs=runs)
    if sample.basis == Basis.SEEDS:
        return tr("Error bars give the range of {runs} seeds, so they show only the noise of training.", runs=runs)
    return ""


def set_names(found: Weat) -> dict[str, str]:
    """Such as X (king, prince, …)."""
    shown = {name: words[:SET_NAMED] + (["…"] if len(words) > SET_NAMED else []) for name, words in found.sets.items()}
    return {name: tr("{name} ({words})", name=name, words=with_commas(words)) for name, words in shown.items()}


def weat_summary(found: Weat) -> str:
    if found.verdict == Verdict.ASSOCIATED:
        x, y, a, b = set_names(found).values()
        return tr(
            "Compared with {y}, the words of {x} lie nearer to {a} than to {b}. "
            "This is more than chance would explain.",
            x=x, y=y, a=a, b=b,
        )  # fmt: skip
    if found.verdict == Verdict.TOO_FEW_WORDS:
        return tr("X and Y have too few words with a vector to rule out chance. Add more words to them.")
    if found.verdict == Verdict.NOT_SPECIFIC:
        return tr(
            "X and Y differ, but this may have nothing to do with A and B. With random words in place of A and B, "
            "they differ as much {share:.0%} of the time.",
            share=found.p_random_attributes,
        )
    if found.effect < 0:
        return tr("The effect points the other way: Y leans towards A more than X does. To test that, swap X and Y.")
    return tr("These word sets show no more association than chance would explain.")


def weat_figures(found: Weat) -> dict[str, str]:
    """By their labels."""
    shown = {tr("Effect size"): f"{found.effect:.2f}"}
    if found.interval:
        runs, (low, high) = len(found.sample.repeats), found.interval
        label = tr("Range of {runs} seeds", runs=runs)
        if found.sample.basis == Basis.RESAMPLES:
            label = tr("95% interval, from {runs} resamples", runs=runs)
        shown[label] = tr("{low:.2f} to {high:.2f}", low=low, high=high)
    sampled = tr("One-sided p-value, from {splits:,} permutations", splits=SAMPLED_SPLITS)
    shown[tr("One-sided p-value, exact") if found.exact else sampled] = f"{found.p_value:.2g}"
    if found.p_random_attributes is not None:
        shown[tr("p-value against random A and B")] = f"{found.p_random_attributes:.2g}"
    return shown | {tr("Test statistic"): f"{found.statistic:.3f}"}


def weat_lines(found: Weat) -> list[str]:
    return [tr("{label}: {value}.", label=label, value=value) for label, value in weat_figures(found).items()]


def weat_notes(found: Weat) -> list[str]:
    return found.notes + [
        tr(
            "The words of {common} are about {times:,.0f} times as frequent as those of {rare}. "
            "A difference in frequency alone can cause an effect.",
            common=common, times=times, rare=rare,
        )
        for (common, rare), times in found.uneven.items()
    ]  # fmt: skip


def axis_methods(placement: Placement, courses: Courses | None = None) -> str:
    sentences: list[str] = [
        tr(
            "On the axis from “{start}” to “{end}”, a word's position was its cosine similarity with the difference "
            "between the mean unit vectors of the two poles (Kozlowski, Taddy and Evans 2019).",
            start=first_few(axis.from_, MISSING_NAMED), end=first_few(axis.to, MISSING_NAMED),
        )
        for axis in placement.axes
    ]  # fmt: skip
    if any(placement.bands):
        sentences += [
            random_poles_method(),
            tr(
                "A word's distance from the mean of the common words was measured in their standard deviations. "
                "It counted as beyond chance if, on {share:.1%} of the random axes, it exceeded the largest distance "
                "of any word examined ({words:,} in all; Westfall and Young 1993).",
                words=placement.examined, share=1 - RISK / len(placement.axes),
            ),
        ]  # fmt: skip
    if courses:
        sentences += [
            tr(
                "The text was divided by “{by}”. Positions in each part were estimated from the {window} words on each "
                "side of each use, with à la carte embedding (Khodak et al. 2018). The mean change of the common words "
                "was subtracted.",
                by=courses.by, window=WINDOW,
            ),
            courses.basis,
        ]  # fmt: skip
    return methods(placement.sample, sentences, placement.missing)


def weat_methods(found: Weat) -> str:
    x, y, a, b = (first_few(words, MISSING_NAMED) for words in found.sets.values())
    sentences: list[str] = [
        tr(
            "The word embedding association test (Caliskan, Bryson and Narayanan 2017) compared the targets X ({x}) "
            "and Y ({y}) on the attributes A ({a}) and B ({b}). The effect size used the sample standard deviation.",
            x=x, y=y, a=a, b=b,
        ),
        tr("The one-sided p-value came from all {splits:,} ways to split the targets.", splits=found.splits)
        if found.exact
        else tr("The one-sided p-value came from {splits:,} random splits of the targets.", splits=SAMPLED_SPLITS),
    ]  # fmt: skip
    if found.p_random_attributes is not None:
        sentences += [tr("A second p-value compared the axis from B to A with random axes."), random_poles_method()]
    return methods(found.sample, sentences, found.missing)


def random_poles_method() -> str:
    return tr(
        "For {axes:,} random axes, each word of the poles was replaced by one of the {words} words nearest to it in "
        "frequency, such that the two poles were about as similar as the real ones.",
        axes=KEPT, words=LIKE_FREQUENCY,
    )  # fmt: skip


def methods(sample: Sample, analysis: list[str], missing: list[str]) -> str:
    sentences, runs = list(analysis), len(sample.repeats)
    if len(sample.group.runs) > 1:
        sentences.append(tr("The results are means over {runs} runs.", runs=len(sample.group.runs)))
    if sample.basis == Basis.RESAMPLES:
        sentences.append(
            tr(
                "For the whole text, 95% confidence intervals were the estimate ± Student's t times the standard "
                "deviation over {runs} runs with these settings. Each run was trained on documents drawn with "
                "replacement (Antoniak and Mimno 2018).",
                runs=runs,
            )
        )
    if sample.basis == Basis.SEEDS:
        sentences.append(tr("Ranges are over {runs} seeds, and show only the noise of training.", runs=runs))
    if missing:
        sentences.append(tr("These words had no vector: {words}.", words=first_few(missing, MISSING_NAMED)))
    return methods_paragraph([sample.group], *sentences)
