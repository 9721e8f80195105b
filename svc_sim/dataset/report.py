"""`report.html`: one page that opens offline."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from roomsight.records.manifest import Manifest
from svc_sim.dataset.reasons import REASONS
from svc_sim.dataset.samples import Sample
from svc_sim.dataset.tally import Tally
from svc_sim.dataset.templating import render_template

_BARS = 8


def write_report(manifest: Manifest, tally: Tally, samples: Sequence[Sample]) -> str:
    by_reason: dict[str, Counter[str]] = {}
    for kind, reasons in manifest.rejections.items():
        for reason, count in reasons.items():
            by_reason.setdefault(reason, Counter())[kind] = count
    return render_template(
        "report.html.jinja",
        manifest=manifest,
        histograms={family: histogram(tally.answers[family]) for family in manifest.audit},
        units=tally.units,
        guessed={family: one.blind for family, one in manifest.audit.items() if one.blind},
        rejections=sorted(by_reason.items(), key=lambda row: -row[1].total()),
        meanings=REASONS,
        samples=samples,
    )


def histogram(answers: Counter[str]) -> list[tuple[str, int]]:
    """Bars with their labels: ranges for numbers, else the commonest answers."""
    try:
        values = [float(answer) for answer in answers]
    except ValueError:
        return answers.most_common(_BARS)
    if len(answers) <= _BARS or not np.isfinite(values).all():
        return sorted(answers.items(), key=lambda bar: float(bar[0]))[:_BARS]
    span = max(values) - min(values)
    magnitude = 10 ** np.floor(np.log10(span / _BARS))
    step = next(m * magnitude for m in (1, 2, 2.5, 5, 10) if m * magnitude * _BARS >= span)
    bins = Counter[int]()
    for value, count in zip(values, answers.values(), strict=True):
        bins[int(np.floor(value / step + 1e-9))] += count
    return [
        (f"{n * step:g} to {(n + 1) * step:g}", bins[n]) for n in range(min(bins), max(bins) + 1)
    ]
