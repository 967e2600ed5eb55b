import hashlib
import json
from itertools import product
from pathlib import Path

import onnx
import pytest

from entailgroup import cluster, score
from entailgroup.scoring.model import SHIPPED
from entailgroup.training.pairs import train

PEOPLE = ["baker", "pilot", "nurse", "farmer"]
DEEDS = ["painted the fence", "sold a violin", "found the keys", "repaired a bicycle"]
TEXT, SAME = "The judge opened the window on Friday.", "The judge opened the window."
DENIAL, OTHER = "The judge never opened the window on Friday.", "Snow closed two mountain passes."


def write(path, names=("entailment", "contradiction", "neutral"), columns="text hypothesis label score"):
    rows = [columns.split()]
    for number, (person, deed) in enumerate(product(PEOPLE, DEEDS)):
        text = f"The {person} {deed} on Monday."
        others = [
            f"The {person} {deed}.",
            text.replace(deed, f"never {deed}"),
            f"Rain flooded {number} streets.",
        ]
        for hypothesis, label, grade in zip(others, names, "531", strict=True):
            cells = {"text": text, "hypothesis": hypothesis, "label": label, "score": grade}
            rows.append([cells[name] for name in rows[0]])
    Path(path).write_text("\n".join(map("\t".join, rows)))
    return path


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    done = train(write(folder / "pairs.tsv"), folder / "model.onnx", folds=2, jobs=1)
    assert (done.pairs, done.validation.accuracy, done.card.scale) == (48, 1, [1, 5])
    assert done.card.sources == ["pairs.tsv"]
    return folder / "model.onnx"


def test_a_trained_model_gives_its_labels_and_grades(model):
    same, denial, other = (score(TEXT, hypothesis, scorer=model) for hypothesis in (SAME, DENIAL, OTHER))
    assert [same.label, denial.label, other.label] == ["entailment", "contradiction", "neutral"]
    assert 5 >= same.similarity > denial.similarity > other.similarity >= 1
    assert same.forward == same.probabilities["entailment"]
    assert same.backward == pytest.approx(score(SAME, TEXT, scorer=model).forward, abs=1e-3)


def test_evaluate_uses_the_models_labels_or_translates_ours(command, model):
    for names in [("Entailment", "Contradiction", "Neutral"), ("YES", "NO", "NO")]:
        result = json.loads(
            command("evaluate", "--pairs", write("gold.tsv", names), "--scorer", model, "--json")[1]
        )
        assert result["accuracy"] == 1
        assert result["pearson"] > 0.95


@pytest.mark.parametrize("all_pairs", [False, True])
def test_a_trained_model_groups_and_is_recorded(model, all_pairs):
    run = cluster([TEXT, SAME, OTHER], scorer=str(model), level="fact", all_pairs=all_pairs, jobs=1)
    assert sorted(len(group.members) for group in run.groups()) == [1, 2]
    assert run.models[str(model)] == f"sha256:{hashlib.sha256(model.read_bytes()).hexdigest()}"


def test_unfamiliar_labels_need_positive_only_for_edges(command):
    write("pairs.tsv", ("kept", "lost", "lost"), "text hypothesis label")
    code, output, _ = command(
        "train", "pairs.tsv", "-o", "m", "--recipe", "malakasiotis", "--select", 3, "--beam", 2
    )
    assert (code, "Selected: " in output, "Cross-validation on 48 pairs" in output) == (0, True, True)
    result = json.loads(command("score", TEXT, SAME, "--scorer", "m", "--json", "--explain")[1])
    assert (result["label"], "forward" in result, "similarity" in result) == ("kept", False, False)
    assert 1 <= len(result["features"]) <= 3
    Path("news.txt").write_text(f"{TEXT}\n{SAME}\n")
    assert "--positive" in command("cluster", "news.txt", "--scorer", "m")[2]
    assert "kept, lost" in command("cluster", "news.txt", "--scorer", "m", "--positive", "found")[2]
    assert (
        "1 fact of two"
        in command("cluster", "news.txt", "--scorer", "m", "--positive", "kept", "--level", "fact")[1]
    )


def test_grades_alone_are_learnt(command):
    write("pairs.tsv", columns="text hypothesis score")
    assert "Pearson" in command("train", "pairs.tsv", "-o", "m", "--recipe", "pakray")[1]
    result = json.loads(command("score", TEXT, SAME, "--scorer", "m", "--json")[1])
    assert "label" not in result
    assert result["similarity"] > 4
    assert "accuracy" not in command("evaluate", "--pairs", "pairs.tsv", "--scorer", "m")[1]
    assert (
        "no score column"
        in command("evaluate", "--pairs", write("x.tsv", columns="text hypothesis label"), "--scorer", "m")[2]
    )


def test_a_model_is_replaced_and_does_not_depend_on_jobs(command):
    write("pairs.tsv")
    contents = []
    for jobs in (1, 2):
        assert command(
            "train", "pairs.tsv", "-o", "m", "--recipe", "asapp", "--folds", 0, "--jobs", jobs, "-q"
        ) == (0, "", "")
        contents.append(Path("m").read_bytes())
    assert contents[0] == contents[1]


def test_a_label_with_one_example_survives_cross_validation(command):
    rows = [f"word {number}\tword {number} too\t{'P' if number else 'NP'}" for number in range(10)]
    Path("pairs.tsv").write_text("\n".join(["text\thypothesis\tlabel", *rows]))
    assert command("train", "pairs.tsv", "-o", "m", "--recipe", "edit-distance")[0] == 0


@pytest.mark.parametrize("recipe", ["kec", "kec-svm", pytest.param("bhole", marks=pytest.mark.large)])
def test_a_dpil_file_gives_its_language(command, recipe):
    words = ["பூனை", "மரம்", "கடல்", "மலை", "நகரம்", "மழை"]
    body = "".join(
        f'<Paraphrase pID="{one}{other}"><Sentence1>{one} {other}</Sentence1>'
        f"<Sentence2>{other} {one}</Sentence2><Class>P</Class></Paraphrase>"
        f'<Paraphrase pID="{other}-{one}"><Sentence1>{one} {other}</Sentence1>'
        "<Sentence2>அவன் வந்தான்</Sentence2><Class>NP</Class></Paraphrase>"
        for one, other in product(words[:3], words[3:])
    )
    Path("ta.xml").write_text(f"<Data><Corpus><Language>Tamil</Language>{body}</Corpus></Data>", "utf-8")
    assert "18 pairs (ta)" in command("train", "ta.xml", "-o", "m", "--recipe", recipe)[1]
    assert json.loads(command("evaluate", "--pairs", "ta.xml", "--scorer", "m", "--json")[1])["accuracy"] == 1
    assert "--language ta" in command("score", TEXT, SAME, "--scorer", "m", "--language", "en")[2]


@pytest.mark.large
def test_a_portuguese_model_scores_and_groups(tmp_path):
    rows = ["text\thypothesis\tlabel"]
    for person, deed in product(
        ["padeiro", "piloto", "pintor"], ["vendeu o barco", "abriu a loja", "perdeu o mapa"]
    ):
        rows.append(f"O {person} {deed} na segunda-feira.\tO {person} {deed}.\tEntailment")
        rows.append(f"O {person} {deed} na segunda-feira.\tA chuva não parou no litoral.\tNone")
    (tmp_path / "pairs.tsv").write_text("\n".join(rows), "utf-8")
    model = tmp_path / "m"
    assert train(tmp_path / "pairs.tsv", model, folds=0, jobs=1).card.language == "pt"
    texts = [
        "O juiz fechou a janela na sexta-feira.",
        "O juiz fechou a janela.",
        "A neve cobriu as estradas.",
    ]
    assert score(texts[0], texts[1], scorer=model, explain=True).label == "Entailment"
    run = cluster(texts, scorer=str(model), language="pt", level="fact", jobs=1)
    assert sorted(len(group.members) for group in run.groups()) == [1, 2]


def assert_refused(result, cause):
    code, output, errors = result
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert cause in errors


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--groups"),
        (["pairs.tsv", "--recipe", "soup"], "Unknown recipe"),
        (["pairs.tsv", "--folds", 1], "folds"),
        (["pairs.tsv", "--select", 0], "1 or more"),
        (["pairs.tsv", "--beam", 3], "--select"),
        (["pairs.tsv", "--text-column", "text"], "needs --groups"),
        (["pairs.tsv", "--recipe", "malakasiotis", "--language", "pt"], "needs English"),
        (["pairs.tsv", "-o", "pairs.tsv"], "not a model"),
        (["--groups", "pairs.tsv", "--recipe", "kec"], "does not go with"),
        (["bare.tsv"], "nothing to learn"),
        (["alike.tsv"], "Every pair has the label"),
    ],
)
def test_a_refusal_is_one_line(command, arguments, cause):
    (
        write("pairs.tsv"),
        write("bare.tsv", columns="text hypothesis"),
        write("alike.tsv", ("yes", "YES", "Yes")),
    )
    assert_refused(command("train", "-o", "m", *arguments), cause)
    assert not Path("m").exists()


def with_card(content, **changes):
    graph = onnx.load_from_string(content)
    graph.metadata_props[0].value = json.dumps(json.loads(graph.metadata_props[0].value) | changes)
    return graph.SerializeToString()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: content.replace(b'"neutral"', b'"neutrel"'), "damaged"),
        (lambda content: with_card(content, format=99), "newer release"),
        (lambda content: with_card(content, features=["telepathy"]), "newer release"),
        (lambda content: (SHIPPED / "linker.onnx").read_bytes(), "--linker"),
    ],
)
def test_a_bad_model_is_refused_in_one_line(command, model, spoil, cause):
    Path("bad.onnx").write_bytes(spoil(model.read_bytes()))
    assert_refused(command("score", TEXT, SAME, "--scorer", "bad.onnx"), cause)
