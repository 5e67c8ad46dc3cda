"""Real training, export and use, on a tiny encoder and corpus that are made here."""

import re
from itertools import permutations

import pytest
import torch
import transformers

from extractor.engine import Extractor
from extractor.standoff import format_standoff
from extractor.training import loop
from extractor.training.recipe import SHIPPED_RECIPE, read_recipe
from extractor.training.run import train_events
from extractor.types import EventType, ExtractorError
from tests.support import ev, kg, reading

NAMES = ["abl1", "bcr2", "cdk3", "dcc4"]
WORDS = ["protein", "blocks", "binds", "expression", "."]
STAGE = """
encoder = "{encoder}"
layers = 1
corpora = ["ge11"]
shares = {shares}
batch_size = 8
encoder_rate = 1e-3
head_rate = 3e-3
seed = 3
"""


def write_corpus(folder, readings):
    folder.mkdir(parents=True)
    for stem, found in readings.items():
        text = found.document.text
        proteins, events = format_standoff(text, found.annotation, {})
        for suffix, content in (("txt", text), ("a1", proteins), ("a2", events)):
            (folder / f"{stem}.{suffix}").write_text(content, encoding="utf-8")


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *NAMES, *WORDS]
    transformers.BertTokenizer({token: n for n, token in enumerate(tokens)}).save_pretrained(
        folder / "bert"
    )
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(folder / "bert")

    readings = []
    for a, b in permutations(NAMES, 2):
        blocked = ev("down", "blocks", ev("expr", "expression", 1), cause=0)
        readings.append(reading(f"[{a}] blocks [{b}] expression.", blocked))
        readings.append(reading(f"[{a}] binds [{b}].", ev("bind", "binds", 0, 1)))
    corpora = folder / "corpora"
    write_corpus(corpora / "ge11/train", {f"PMID-{n}": r for n, r in enumerate(readings, 1)})
    write_corpus(corpora / "ge11/devel", {"PMID-1": readings[0]})
    for name, content in (
        ("biored/devel.pubtator", "2|t|A title\n2|a|An abstract\n"),
        ("bc2gm/test/test.idmap", "P00000003A0001 BC2GM1\n"),
    ):
        (corpora / name).parent.mkdir(parents=True)
        (corpora / name).write_text(content, encoding="utf-8")
    stage = STAGE.format(encoder=(folder / "bert").as_posix(), shares=[0] * 25)
    (folder / "recipe.toml").write_text(f"[tagger]{stage}[events]{stage}", encoding="utf-8")
    return folder


def test_kg_train_makes_a_model_that_has_learnt(work):
    kg("train", "corpora", "--recipe", "recipe.toml", "--out", "model", cwd=work)
    extractor, text = Extractor(work / "model"), "dcc4 blocks abl1 expression."
    mentions = extractor.find_mentions(text)
    inner, outer = extractor.find_events(text, mentions).events
    assert [mention.of(text) for mention in mentions] == ["dcc4", "abl1"]
    assert (outer.type, outer.themes, outer.cause) == (
        EventType.NEGATIVE_REGULATION,
        (inner,),
        next(iter(mentions)),
    )


def test_an_interrupted_run_resumes_to_the_same_weights(work, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    stage = read_recipe(work / "recipe.toml").events.model_copy(update={"shares": (0, 0, 0)})
    steps = []

    def train(name, stage=stage, stop=None):
        def report(done, _):
            steps.append(done)
            if done == stop:
                raise KeyboardInterrupt

        train_events(stage, work / "corpora", tmp_path / name, tmp_path / name, report)
        return torch.load(tmp_path / name / "events.pt")

    with pytest.raises(KeyboardInterrupt):
        train("broken", stop=4)
    resumed = train("broken")
    assert steps == list(range(1, 10))
    torch.testing.assert_close(resumed["average"], train("whole")["average"], rtol=0, atol=0)
    # Of 24 sentences, three are in a benchmark.
    assert resumed["run"].endswith("on 21 sentences")
    with pytest.raises(ExtractorError, match="another recipe"):
        train("broken", stage.model_copy(update={"seed": 4}))


def test_a_wrong_recipe_names_its_field(tmp_path):
    recipe = re.sub(r"layers = \d", "layers = 0", SHIPPED_RECIPE.read_text(encoding="utf-8"))
    (tmp_path / "recipe.toml").write_text(recipe, encoding="utf-8")
    with pytest.raises(ExtractorError, match=r"tagger\.layers"):
        read_recipe(tmp_path / "recipe.toml")
