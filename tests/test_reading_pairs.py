import gzip
import json
import math

import pytest
from refusals import refusal

from entailgroup.reading import PairFile, read_pairs

TEXT, HYPOTHESIS = '"Rain fell, hard & long', "It rained"
XML_TEXTS = '<t>\n  "Rain fell,\n  hard &amp; long </t><h>It rained</h>'
MSR = f"1\t11\t12\t{TEXT}\t{HYPOTHESIS}\n"


def rte(*labels, name="entailment"):
    pairs = "".join(f'<pair id="{n}" {name}="{label}">{XML_TEXTS}</pair>' for n, label in enumerate(labels))
    return f'<?xml version="1.0"?>\n<!DOCTYPE c SYSTEM "rte.dtd">\n<c>{pairs}</c>'


def dpil(*labels):
    pairs = "".join(
        f'<Paraphrase pID="HIN{n}"><Sentence1>बारिश हुई|</Sentence1><Sentence2>पानी बरसा|</Sentence2>'
        f"<Class>{label}</Class></Paraphrase>"
        for n, label in enumerate(labels)
    )
    return f'<Data name="x"><Corpus domain="NEWS"><Language>Hindi</Language>{pairs}</Corpus></Data>'


@pytest.mark.parametrize(
    ("name", "content", "pair", "label", "score"),
    [
        ("a.xml", rte("TRUE", name="value"), "0", "entailment", None),
        ("a", rte("NO"), "0", "not_entailment", None),
        (
            "a.xml",
            f'<c><pair entailment="None" id="7" similarity="3.5">{XML_TEXTS}</pair></c>',
            "7",
            "none",
            3.5,
        ),
        ("a.txt", "\ufeff" + MSR, "11_12", "paraphrase", None),
        ("a.txt", "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\r\n" + MSR, "11_12", "paraphrase", None),
        (
            "a.txt",
            "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n4\t{}\t3.6\tNEUTRAL",
            "4",
            "neutral",
            3.6,
        ),
        ("a.tsv", "index\tgenre\tsentence1\tsentence2\tscore\n0\tnews\t{}\t4,25\n", "0", None, 4.25),
        ("a.tsv", "id\tquestion1\tquestion2\tis_duplicate\n5\t{}\t0\n", "5", "not_paraphrase", None),
        ("a.tsv", "index\tsentence\tquestion\tlabel\n5\t{}\tentailment\n", "5", "entailment", None),
        (
            "a.tsv",
            "index\tpairID\tsentence1\tsentence2\tlabel1\tgold_label\n0\t9n\t{}\tx\tneutral",
            "9n",
            "neutral",
            None,
        ),
        ("a.json", json.dumps([{"premise": TEXT, "hypothesis": HYPOTHESIS, "label": 1}]), "1", "1", None),
    ],
    ids=range(11),
)
def test_published_formats(save, name, content, pair, label, score):
    content = content.replace("{}", f"{TEXT}\t{HYPOTHESIS}")
    expected = PairFile((pair,), (TEXT,), (HYPOTHESIS,), label and (label,), score and (score,))
    assert read_pairs(save(name, content)) == expected
    assert read_pairs(save(f"{name}.gz", gzip.compress(content.encode()))) == expected


def test_three_way_rte(save):
    labels = read_pairs(save("a.xml", rte("YES", "NO", "UNKNOWN"))).labels
    assert labels == ("entailment", "contradiction", "neutral")


def test_dpil(save):
    pairs = read_pairs(save("a.xml", dpil("SP", "XX")))
    assert pairs == PairFile(
        ("HIN0", "HIN1"), ("बारिश हुई|",) * 2, ("पानी बरसा|",) * 2, ("SP", ""), None, "hi"
    )
    assert read_pairs(save("a.xml", dpil("XX", "XX"))).labels is None


def test_snli_placeholders_and_repeated_ids(save):
    row = {"annotator_labels": ["neutral"], "pairID": "3n", "sentence1": TEXT, "sentence2": HYPOTHESIS}
    lines = [json.dumps(row | {"gold_label": label}) for label in ("neutral", "-")]
    pairs = read_pairs(save("a.jsonl", "\n".join(lines)))
    assert (pairs.ids, pairs.labels) == (("3n:1", "3n:2"), ("neutral", ""))


def test_a_missing_score_is_nan(save):
    first, second = read_pairs(save("a.csv", "text,hypothesis,score\nRain,Wet,2\nFog,Dry,NaN\n")).scores
    assert first == 2 and math.isnan(second)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", '<!DOCTYPE c [<!ENTITY a "b">]><c><pair><t>&a;</t><h>x</h></pair></c>', "entities"),
        ("a.xml", '<!DOCTYPE c [<!ENTITY a SYSTEM "other.txt">]><c>&a;</c>', "entities"),
        ("a.xml", "<c><pair><t>Rain & fog</t></pair></c>", "not well-formed"),
        ("a.xml", "<list><item>Rain</item></list>", "has no <pair>"),
        ("a.xml", "<c><pair><t>Rain</t><h>Wet</h></pair><pair><t>Fog</t></pair></c>", "pair 2 lacks"),
        ("a.csv", "text,hypothesis,score\nRain,Wet,high\n", "line 2 has the score 'high'"),
    ],
)
def test_bad_pair_files(save, name, content, cause):
    assert cause in refusal(read_pairs, save(name, content))


def test_msr_resaved_under_a_title(save):
    pairs = read_pairs(save("a.csv", 'Test set\n\n"0";"11";"12";"Rain fell";"It rained"\n'))
    assert pairs == PairFile(("11_12",), ("Rain fell",), ("It rained",), ("not_paraphrase",))
    assert "no clear pair" in refusal(read_pairs, save("a.tsv", MSR.replace("11", "x") + MSR))
