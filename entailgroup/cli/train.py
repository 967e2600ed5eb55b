"""Learn a model from your own labels."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from entailgroup.cli import options
from entailgroup.errors import EntailgroupError

EXAMPLES = [
    "pairs.tsv -o scorer.onnx",
    "msr_paraphrase_train.txt --recipe malakasiotis --select 10 -o scorer.onnx",
    "--groups gold.tsv -o linker.onnx",
]
RECIPES = (
    "default, fast, accurate, or a published system: pakray, malakasiotis, malakasiotis-init, "
    "malakasiotis-wn, edit-distance, asapp, asapp-1, asapp-2, asapp-3, kec, kec-svm, bhole"
)
PAIR_OPTIONS, GROUP_OPTIONS = ("recipe", "folds", "select", "beam"), ("text_column", "gold_column")


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="*", type=Path, help="pairs with labels, graded scores or both")
    add("-o", "--output", metavar="MODEL", type=Path, required=True, help="the file to write")
    add("--recipe", metavar="NAME", help=RECIPES)
    add("--folds", metavar="N", type=int, help="for cross-validation; 0 skips it (default: 5)")
    add("--select", metavar="N", type=int, help="keep at most N features, by forward selection")
    add("--beam", metavar="N", type=int, help="the sets that selection keeps (default: 1, hill climbing)")
    add(
        "--groups",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="learn an event linker from gold events instead",
    )
    add("--text-column", metavar="NAME", help="with --groups, the column that holds the sentences")
    add("--gold-column", metavar="NAME", help="with --groups, the column that holds the gold groups")
    add("--language", metavar="CODE", help="such as en, pt, hi or ta (default: detected)")
    options.reading(parser)


def run(given: Namespace) -> None:
    if bool(given.files) == bool(given.groups):
        raise EntailgroupError("Give files of labelled pairs, or else --groups with files of gold events.")
    for name in PAIR_OPTIONS if given.groups else GROUP_OPTIONS:
        if getattr(given, name) is not None:
            way = "does not go with" if given.groups else "needs"
            raise EntailgroupError(f"--{name.replace('_', '-')} {way} --groups; leave it out.")
    summary = _from_groups(given) if given.groups else _from_pairs(given)
    if not given.quiet:
        print(summary)


def _from_pairs(given: Namespace) -> str:
    from entailgroup.training.pairs import train

    chosen = {name: value for name in PAIR_OPTIONS if (value := getattr(given, name)) is not None}
    done = train(
        given.files,
        given.output,
        language=given.language,
        encoding=given.encoding,
        **options.machines(given),
        **chosen,
    )
    card = done.card
    features = f"{len(card.features)} feature{'s' * (len(card.features) > 1)}"
    parts = [f"Trained the recipe {card.recipe} on {done.pairs:,} pairs ({card.language}), with {features}."]
    if given.select:
        parts.append(f"Selected: {', '.join(card.features)}")
    if done.validation:
        parts.append(f"Cross-validation on {done.validation}")
    parts.append(f"Wrote {given.output}. Use it as `--scorer {given.output}` in score, evaluate and cluster.")
    return "\n\n".join(parts)


def _from_groups(given: Namespace) -> str:
    from entailgroup.analysis.languages.detection import choose_language
    from entailgroup.parallel import Workers
    from entailgroup.reading import Items, read_groups
    from entailgroup.scoring.model import MODEL_FILE
    from entailgroup.store.single_file import check_file, write_whole
    from entailgroup.training.adaptation import FOLDS, adapt
    from entailgroup.training.gold import Gold

    check_file(given.output, MODEL_FILE, "a model")
    tables, files = {}, {}
    for number, path in enumerate(given.groups, 1):
        name = path.resolve().name  # It goes into the model, which must not tell where a user's files lie.
        name += f" ({number})" if name in tables else ""
        tables[name], files[name] = (
            read_groups(path, given.text_column, given.gold_column, given.encoding),
            path,
        )
    language = choose_language([text for texts, _ in tables.values() for text in texts], given.language)
    workers = Workers(**options.machines(given))
    sources = {
        name: Gold.of(Items.from_texts(texts), groups, workers, language)
        for name, (texts, groups) in tables.items()
    }
    adapted = adapt(sources, workers, language, files)
    write_whole(given.output, adapted.content)
    return (
        f"Pairwise F1 on held-out groups, in {FOLDS} folds of {adapted.groups:,} groups:\n"
        f"  shipped linker  {adapted.shipped_f1:.3f}\n  this linker     {adapted.f1:.3f}\n"
        f"It is {adapted.recipe}.\n\n"
        f"Wrote {given.output}. Use it with `entailgroup cluster --linker {given.output}`."
    )
