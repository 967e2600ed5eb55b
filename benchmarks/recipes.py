"""Train each recipe and measure it on a test set, or profile the features against the parser.

Usage: python benchmarks/recipes.py DATA_FOLDER [SET[:RECIPE]... | profile]
"""

import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from xml.sax.saxutils import escape

from entailgroup import score_pairs
from entailgroup.analysis import parser
from entailgroup.evaluation import evaluate_labels
from entailgroup.reading import read_items, read_pairs
from entailgroup.training import pairs as training

ASSIN = [f"assin1_{variant}/{split}" for variant in ("ptbr", "ptpt") for split in ("train", "dev")]
ASAPP = ["asapp-1", "asapp-2", "asapp-3", "fast", "default"]
MSR = ["edit-distance", "malakasiotis-init", "malakasiotis-wn", "malakasiotis", "pakray", "fast", "default"]
# The training files, the test file and its number of pairs, the language, and the recipes.
PUBLISHED = {
    "msr": (["mrpc/train"], "mrpc/test", 1725, "en", MSR),
    "sick": (["sick/train", "sick/trial"], "sick/test", 4927, "en", ["pakray", "fast", "default"]),
    "assin-br": (ASSIN, "assin1_ptbr/test", 2000, "pt", ASAPP),
    "assin-pt": (ASSIN, "assin1_ptpt/test", 2000, "pt", ASAPP),
}
DERIVED = [f"{source}-{task}" for source in ("tamil", "hindi", "xnli") for task in (1, 2)]
DPIL_SIZE = 3500


def measure(name, files, test, language, recipe, folder):
    training.train(files, folder / "model", recipe=recipe, language=language, folds=0, jobs=1)
    scored = score_pairs(test.texts, test.hypotheses, scorer=folder / "model", jobs=1)
    result = evaluate_labels(
        [pair.label for pair in scored],
        test.labels,
        predicted_scores=[pair.similarity for pair in scored],
        gold_scores=test.scores,
        own_labels=True,
    )
    figures = {"accuracy": result.accuracy, "macro F1": result.macro_f1}
    figures["majority"] = max(label.support for label in result.classes.values()) / result.pairs
    if name == "msr":
        figures["F1"] = result.classes["paraphrase"].f1
    if result.graded:
        figures |= {"Pearson": result.pearson, "MSE": result.mse}
    print(name, recipe, *(f"{title} {value:.4f}" for title, value in figures.items()), sep="\t", flush=True)


def from_news(data, language, classes):
    """Edited copies (P), half-copies (SP) and other sentences of one article (NP), split by article."""
    items, articles, random = read_items([data / "facts/parallel/dev.tsv"]), defaultdict(list), Random(0)
    for text, topic, code in zip(items.texts, items.columns["topic"], items.columns["language"], strict=True):
        if code == language:
            articles[topic].append(text.split())

    def pair(article):
        (one, other), label = random.sample(article, 2), random.choice(classes)
        copied = {"P": one, "SP": one[: len(one) // 2] + other[len(other) // 2 :], "NP": other}[label]
        edited = [word if random.random() < 0.7 else random.choice(random.choice(article)) for word in copied]
        cut = random.randrange(len(edited))
        return " ".join(one), " ".join(edited[cut:] + edited[:cut]), label

    usable = [article for _, article in sorted(articles.items()) if len(article) > 1]
    parts = [(usable[len(usable) // 4 :], DPIL_SIZE), (usable[: len(usable) // 4], 1000)]
    return [[pair(random.choice(part)) for _ in range(size)] for part, size in parts]


def from_xnli(data, classes):
    """Entailment as P, neutral as SP and contradiction as NP, split by premise."""
    file = read_pairs(data / "pairs/xnli_hi/dev.tsv")
    assert len(file.ids) == 2490
    names, held = (
        {"entailment": "P", "neutral": "SP", "contradiction": "NP"},
        set(sorted(set(file.texts))[::4]),
    )
    rows = zip(file.texts, file.hypotheses, map(names.get, file.labels), strict=True)
    rows = [row for row in rows if row[2] in classes]
    return [row for row in rows if row[0] not in held], [row for row in rows if row[0] in held]


def as_dpil(rows, language, path):
    body = "".join(
        f'<Paraphrase pID="{number}"><Sentence1>{escape(first)}</Sentence1>'
        f"<Sentence2>{escape(second)}</Sentence2><Class>{label}</Class></Paraphrase>"
        for number, (first, second, label) in enumerate(rows)
    )
    path.write_text(f"<Data><Corpus><Language>{language}</Language>{body}</Corpus></Data>", encoding="utf-8")
    return path


def run(data, name, only, folder):
    if name in PUBLISHED:
        names, held, size, language, recipes = PUBLISHED[name]
        files, test = [data / f"pairs/{file}.tsv" for file in names], read_pairs(data / f"pairs/{held}.tsv")
        assert len(test.ids) == size
    else:
        source, task = name.split("-")
        classes = ["P", "NP", "SP"][: int(task) + 1]
        language, recipes = ("ta", ["kec", "kec-svm"]) if source == "tamil" else ("hi", ["bhole", "kec"])
        seen, held = from_xnli(data, classes) if source == "xnli" else from_news(data, language, classes)
        title = {"ta": "Tamil", "hi": "Hindi"}[language]
        files, test = (
            [as_dpil(seen, title, folder / "train.xml")],
            read_pairs(as_dpil(held, title, folder / "test.xml")),
        )
    for recipe in [only] if only else recipes:
        measure(name, files, test, language, recipe, folder)


def profile(data, folder):
    """CPU seconds of one run of `train --recipe malakasiotis`. The views count as part of the features."""
    seconds = defaultdict(float)

    def time(module, name):
        function = getattr(module, name)

        def timed(*arguments):
            start, result = process_time(), function(*arguments)
            seconds[name] += process_time() - start
            return result

        setattr(module, name, timed)

    parser.parse(["The parser is loaded first."])
    for module, name in [(parser, "parse"), (training, "analysed_pairs"), (training, "feature_rows")]:
        time(module, name)
    start = process_time()
    training.train(data / "pairs/mrpc/train.tsv", folder / "model", recipe="malakasiotis", jobs=1)
    views = seconds["analysed_pairs"] - seconds["parse"]
    print(f"parsing {seconds['parse']:.1f} s, views {views:.1f} s, measures {seconds['feature_rows']:.1f} s")
    print(f"in all {process_time() - start:.1f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for choice in sys.argv[2:] or [*PUBLISHED, *DERIVED, "profile"]:
            if choice == "profile":
                profile(Path(sys.argv[1]), Path(scratch))
            else:
                run(Path(sys.argv[1]), *choice.partition(":")[::2], Path(scratch))
