"""How well scikit-learn guesses answers from text alone: `python -m benchmarks.blind DIR`.

It shares no code with selection or the built-in guesser. Every score is on houses held out.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor, GradientBoostingRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GroupKFold

FOLDS = 5
LEAST_ITEMS = 20
MEAN_GOAL, CHOICE_GOAL, COUNT_GOAL = 3, 6, 35
TOLERANCES = 1 - np.linspace(0.5, 0.95, 10)


def relative_accuracy(guesses, truths):
    errors = np.abs(guesses - truths) / np.maximum(np.abs(truths), 1e-9)
    return (errors[..., None] <= TOLERANCES).mean(axis=-1)


def best_constant(truths):
    guesses = np.unique(np.quantile(truths, np.linspace(0, 1, 201), method="nearest"))
    return guesses[relative_accuracy(guesses[:, None], truths).mean(axis=1).argmax()]


def ngrams(items):
    texts = [" ".join([item["question"], *(item["options"] or [])]) for item in items]
    return TfidfVectorizer(ngram_range=(1, 3), token_pattern=r"[\w-]+").fit_transform(texts)


def option_tokens(question, option):
    words = re.findall(r"[\w-]+", question.lower())
    triples = [" ".join(words[n : n + 3]) for n in range(len(words) - 2)]
    parts = option.split(", ")
    return [
        *option.split(),
        *(f"{place}:{part}" for place, part in enumerate(parts)),
        *(f"{a}<{b}" for n, a in enumerate(parts) for b in parts[n + 1 :]),
        *(f"{option}|{phrase}" for phrase in words + triples),
    ]


def per_option(items, folds, model):
    """Scores each option with its question, and takes the best."""
    rows = [(n, option) for n, item in enumerate(items) for option in item["options"]]
    owner = np.array([n for n, _ in rows])
    right = np.array([option == items[n]["answer"] for n, option in rows])
    clues = TfidfVectorizer(analyzer=lambda row: option_tokens(*row)).fit_transform(
        [(items[n]["question"], option) for n, option in rows]
    )
    clues = clues[:, np.flatnonzero(clues.getnnz(axis=0) > 1)]
    scores = np.zeros(len(rows))
    for train, _ in folds:
        seen = np.isin(owner, train)
        model.fit(clues[seen], right[seen])
        scores[~seen] = getattr(model, "decision_function", model.predict)(clues[~seen])
    return np.mean([right[owner == n][scores[owner == n].argmax()] for n in range(len(items))])


def per_label(items, folds, labels, allowed):
    """Takes the likeliest of the labels that each item allows."""
    clues, labels, hits = ngrams(items), np.array(labels), 0
    for train, test in folds:
        if len(set(labels[train])) == 1:
            hits += (labels[test] == labels[train][0]).sum()
            continue
        model = LogisticRegression(C=3, max_iter=300).fit(clues[train], labels[train])
        for n, odds in zip(test, model.predict_proba(clues[test]), strict=True):
            likelihood = defaultdict(float, zip(model.classes_, odds, strict=True))
            hits += max(allowed[n], key=likelihood.__getitem__) == labels[n]
    return hits / len(items)


def guess_choices(items, folds):
    offered, answers = [item["options"] for item in items], [item["answer"] for item in items]
    places = [options.index(answer) for options, answer in zip(offered, answers, strict=True)]
    trees = GradientBoostingRegressor(
        n_estimators=60, max_depth=4, max_features=0.2, random_state=0
    )
    scores = {
        "option": per_option(items, folds, LogisticRegression(C=3, max_iter=300)),
        "trees": per_option(items, folds, trees),
        "letter": per_label(items, folds, places, [range(len(one)) for one in offered]),
    }
    if len(set(answers)) <= min(100, len(items) / 2):
        scores["answer"] = per_label(items, folds, answers, offered)
    return np.mean([1 / len(options) for options in offered]), scores


def guess_numbers(items, folds):
    truths = np.array([float(item["answer"]) for item in items])
    # An object's id is its category and a number, and the question names that category.
    subjects = np.array([re.sub(r"[\d_-]+", "", str(item.get("binding"))) for item in items])
    clues, scaled = ngrams(items), np.arcsinh(truths * 10)
    guesses = defaultdict(lambda: np.zeros(len(items)))
    for train, test in folds:
        for name, model in (
            ("ridge", Ridge(alpha=0.3)),
            (
                "trees",
                ExtraTreesRegressor(30, min_samples_leaf=2, max_features=0.3, random_state=0),
            ),
        ):
            guess = np.sinh(model.fit(clues[train], scaled[train]).predict(clues[test])) / 10
            guesses[name][test] = guess if (truths % 1).any() else guess.round()
        for subject in set(subjects[test]):
            alike = train[subjects[train] == subject]
            known = truths[alike if len(alike) else train]
            guesses["median"][test[subjects[test] == subject]] = np.median(known)
    scores = {name: relative_accuracy(guess, truths).mean() for name, guess in guesses.items()}
    return relative_accuracy(best_constant(truths), truths).mean(), scores


def guess_family(items):
    """Chance, or the best constant's score, and each guesser's. None where it has no meaning."""
    scenes, answers = [item["scene"] for item in items], [item["answer"] for item in items]
    if len(items) < LEAST_ITEMS or len(set(scenes)) < 2:
        return None
    folds = list(GroupKFold(min(FOLDS, len(set(scenes)))).split(items, groups=scenes))
    if items[0]["options"]:
        return guess_choices(items, folds)
    if all(re.fullmatch(r"-?\d+(\.\d+)?", answer) for answer in answers):
        return guess_numbers(items, folds)
    if len(set(answers)) > min(100, len(items) / 2):
        return None
    score = per_label(items, folds, answers, [sorted(set(answers))] * len(items))
    return max(Counter(answers).values()) / len(items), {"answer": score}


def report(items):
    groups = defaultdict(list)
    for item in items:
        groups[item["family"], bool(item["options"])].append(item)
    best, best_of_choices = [], []
    print(f"{'family':<36} {'items':>6} {'chance':>6}  points over chance, by guesser")
    for (family, has_options), own in sorted(groups.items()):
        if (found := guess_family(own)) is None:
            print(f"{family:<36} {len(own):>6}      -")
            continue
        chance, scores = found
        gaps = {name: 100 * (score - chance) for name, score in scores.items()}
        best.append(max(gaps.values()))
        best_of_choices += best[-1:] if has_options else []
        told = "  ".join(f"{name} {gap:+5.1f}" for name, gap in gaps.items())
        print(f"{family:<36} {len(own):>6} {100 * chance:>6.1f}  {told}", flush=True)
    if best:
        print(f"Each family's best guesser, on average: {np.mean(best):+.1f} (goal {MEAN_GOAL})")
    if best_of_choices:
        mean, worst = np.mean(best_of_choices), max(best_of_choices)
        print(
            f"Multiple choice: {mean:+.1f} on average, {worst:+.1f} at worst (goal {CHOICE_GOAL})"
        )
    if counts := Counter(i["answer"] for i in items if i["family"] == "object_counting"):
        ((answer, times),) = counts.most_common(1)
        print(f"Commonest count: {answer}, {times / counts.total():.1%} (goal {COUNT_GOAL}%)")


def main() -> None:
    files = sorted(Path(sys.argv[1]).glob("*.jsonl")) if len(sys.argv) == 2 else []
    if not files:
        sys.exit("give one dataset folder, which holds train.jsonl")
    report([json.loads(line) for path in files for line in path.read_bytes().splitlines()])


if __name__ == "__main__":
    main()
