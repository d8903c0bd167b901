import json

import numpy as np
import polars as pl
import pytest
import torch
from cohorts import experiment_on, planted, scores_of
from finetuning.tiny import save_tiny, save_tiny_biogpt
from sklearn.metrics import r2_score, roc_auc_score
from support import MINILM, write
from transformers import AutoModel

from notemart.core.errors import NotemartError
from notemart.encoders.encoder import open_encoder
from notemart.encoders.settings import embedder_settings
from notemart.finetuning import lora, recipes, trainer
from notemart.finetuning.backbone import Backbone
from notemart.finetuning.network import Head
from notemart.finetuning.settings import LoraSettings, Tuning
from notemart.finetuning.tuned import VECTORS, TrainingSet
from notemart.pretrained.hub import resolve_model
from notemart.steps.explanations import explained_words, probe_answers

FOLDS = "folds: {count: 3, repeats: 1, scored: 1}\n"
SICK = FOLDS + "tasks: {sick: binary}\n"
QUICK = "epochs: 14, patience: 5, rate: 3e-3, head_rate: 1e-2, batch: 16"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return {causal: save_tiny(tmp_path_factory.mktemp("tiny"), causal) for causal in (False, True)}


def tuned(folder, texts, labels=None, partners=(), kept=None, **settings):
    training_set = TrainingSet(
        list(texts),
        np.empty((len(texts), 0)) if labels is None else np.array(labels, float)[:, None],
        np.arange(len(texts)) % 5 == 0,
        {} if labels is None else {"sick": 2},
        list(partners),
    )
    settings = Tuning.model_validate({"model": str(folder), "epochs": 6, "rate": 3e-3, "batch": 16} | settings)
    return recipes.tune(resolve_model(str(folder), None), settings, training_set, 0, "test", kept)


@pytest.mark.parametrize("causal", [False, True])
@pytest.mark.parametrize("recipe", ["one_label", "foundation", "multitask", "long_note"])
def test_heads_learn_each_kind_of_task_despite_missing_labels(tmp_path, tiny, recipe, causal):
    study = f"""{FOLDS}tasks: {{sick: binary, level: {{kind: ordinal, classes: [0, 1, 2]}}, days: continuous}}
tunings: {{t: {{recipe: {recipe}, model: "{tiny[causal]}", {QUICK}}}}}\nmodels: {{m: {{tuned: t}}}}"""
    scores = scores_of(tmp_path, study, planted().with_columns(days=pl.when(pl.int_range(150) % 3 > 0).then("days")))
    sick, level, days = (scores.filter(task=task, fold=1) for task in ("sick", "level", "days"))
    assert roc_auc_score(sick["sick"], sick["score"]) > 0.95
    assert (level["predicted"].cast(int) == level["level"]).mean() > 0.9
    assert r2_score(days["days"], days["score"]) > 0.6


@pytest.mark.parametrize("causal", [False, True])
def test_self_supervision_learns_the_language(tiny, causal):
    network, losses = tuned(
        tiny[causal], ["seen today . on the ward .", "calm . at home ."] * 60, recipe="self_supervised"
    )
    assert min(losses) < 0.7 * losses[0]
    assert network.backbone.pairs_sentences != causal


def test_the_next_sentence_head_trains_only_on_notes_of_several_sentences(tiny):
    start = Backbone(resolve_model(str(tiny[False]), None), True).model.cls.seq_relationship.weight
    for texts, trains in ((["Seen today. On the ward.", "Calm. At home."], True), (["seen today", "calm"], False)):
        network, _ = tuned(tiny[False], texts * 10, recipe="self_supervised", epochs=1)
        assert torch.equal(network.backbone.model.cls.seq_relationship.weight, start) != trains


def test_contrastive_tuning_draws_pairs_together(tiny):
    anchors, partners = ["calm", "worse", "failing", "shunt"], ["home", "clinic", "ward", "today"]
    network, _ = tuned(tiny[False], anchors * 30, partners=partners * 30, recipe="contrastive", pairs="p", batch=4)
    assert (network.read(anchors)[VECTORS] @ network.read(partners)[VECTORS].T).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_pairs_that_hold_the_studys_own_text_are_refused(tmp_path, tiny):
    write(tmp_path, pairs=planted().select(anchor="text", positive="case_id"))
    study = f"""{SICK}tunings: {{t: {{recipe: contrastive, model: "{tiny[False]}", pairs: pairs}}}}
models: {{m: {{features: {{embedding: {{fields: text, embedder: t}}}}, learner: logistic}}}}"""
    with pytest.raises(NotemartError, match="a text of the study itself"):
        scores_of(tmp_path, study, planted())


@pytest.mark.parametrize("causal", [False, True])
def test_frozen_weights_stay_frozen_and_their_cached_output_changes_no_score(tiny, causal):
    cohort, kept = planted(), {}
    cached, plain = (
        tuned(tiny[causal], cohort["text"], cohort["sick"], kept=states, recipe="multitask")[0]
        for states in (kept, None)
    )
    assert len(kept) == cohort["text"].n_unique()
    assert cached.read(cohort["text"].to_list())["sick"] == pytest.approx(
        plain.read(cohort["text"].to_list())["sick"], abs=0.01
    )
    start = AutoModel.from_pretrained(tiny[causal]).state_dict()
    changed = [
        name for name, weights in cached.backbone.model.state_dict().items() if not torch.equal(weights, start[name])
    ]
    assert changed and all(".1." in name for name in changed)


@pytest.mark.parametrize("causal", [False, True])
def test_a_vector_does_not_depend_on_padding_or_batch_mates(tiny, causal):
    network, _ = tuned(tiny[causal], planted()["text"], recipe="self_supervised", epochs=1)
    assert network.read(["calm"])[VECTORS][0] == pytest.approx(
        network.read(["worse on the ward " * 9, "calm"])[VECTORS][1], abs=1e-5
    )


def test_nothing_held_out_reaches_training_and_a_finished_fold_is_not_trained_again(tmp_path, tiny, monkeypatch):
    training_sets, tune = [], recipes.tune
    monkeypatch.setattr(recipes, "tune", lambda *given: training_sets.append(given[2]) or tune(*given))
    cohort = planted().with_columns(text=pl.col("text") + " " + pl.col("patient_id"))
    study = f"""{SICK}tunings: {{t: {{recipe: foundation, model: "{tiny[False]}", {QUICK}}}}}
models: {{m: {{features: {{embedding: {{fields: text, embedder: t}}, covariates: x}}}}}}"""
    folds = cohort.select("case_id", "patient_id", repeat=1, fold=pl.int_range(150) // 50 + 1)
    scores = scores_of(tmp_path, study, cohort, folds)
    assert len(training_sets) == 4  # the fold, and its three inner folds
    assert not set(scores["text"]) & {text for training_set in training_sets for text in training_set.texts}
    assert scores.equals(scores_of(tmp_path, study, cohort, folds)) and len(training_sets) == 4
    flipped = cohort.with_columns(sick=pl.when(pl.int_range(150) < 50).then(1 - pl.col("sick")).otherwise("sick"))
    assert scores["score"].equals(scores_of(tmp_path / "cold", study, cohort, folds)["score"])
    assert scores_of(
        tmp_path / "flipped", study.replace("covariates: x}", "covariates: x}, threshold: 0.5"), flipped, folds
    )["score"].equals(scores["score"])


def test_a_tuned_embedder_reads_a_field_that_it_was_not_tuned_on(tmp_path, tiny):
    study = f"""{SICK}text: {{text: main, other: other}}
tunings: {{t: {{recipe: self_supervised, model: "{tiny[False]}", epochs: 0}}}}
models: {{m: {{features: {{embedding: {{fields: other, embedder: t}}}}}}}}"""
    documents = planted().select("case_id", other="text", text=pl.lit("at home")).unpivot(index="case_id")
    documents = documents.rename({"variable": "field", "value": "text"}).with_columns(timeframe=pl.lit("prediction"))
    scores = scores_of(tmp_path, study, planted(), documents=documents).filter(fold=1)
    assert roc_auc_score(scores["sick"], scores["score"]) > 0.9


def test_a_head_gets_a_threshold_and_a_fair_weight_from_few_cases(tmp_path, tiny):
    study = f"""{SICK}tunings: {{t: {{recipe: multitask, model: "{tiny[False]}", {QUICK}, validation: 0.01}}}}
models: {{m: {{tuned: t}}, by_x: {{features: {{covariates: x}}}}, both: {{stack: [m, by_x]}}}}"""
    scores = scores_of(tmp_path, study, planted()).filter(fold=1)
    own = scores.filter(model="m")
    assert (own["predicted"].cast(int) == own["sick"]).mean() > 0.9
    weights = json.loads(scores.filter(model="both")["chosen"][0])["weights"]
    assert weights["m"] > weights["by_x"] > 0


@pytest.mark.parametrize("recipe", ["foundation", "multitask"])
def test_biogpt_is_tuned_saved_and_read_again(tmp_path, recipe):
    folder, texts = save_tiny_biogpt(tmp_path / "biogpt"), ["calm on the ward", "shunt failing"]
    network, _ = tuned(folder, texts * 40, [0, 1] * 40, kept={}, recipe=recipe, head_rate=0.03, patience=6)
    network.save(tmp_path / "tuned")
    scores = type(network).load(tmp_path / "tuned").read([*texts, "calm " * 300])["sick"][:, 0]
    assert scores[0] < 0.3 < 0.7 < scores[1]


def test_biogpt_is_a_student(tmp_path):
    source, settings = (
        resolve_model(str(save_tiny_biogpt(tmp_path / "biogpt")), None),
        LoraSettings(model="m", epochs=1),
    )
    lora.tuned(source, settings, [("calm", "a"), ("worse", "b")] * 5, 0, "test").save_pretrained(tmp_path / "adapter")
    writer = lora.Writer(source, tmp_path / "adapter")
    assert dict(writer.answers(["calm", "worse on the ward"], 4))[0] == dict(writer.answers(["calm"], 4))[0]


def test_a_student_needs_a_token_that_ends_its_answer(tiny):
    with pytest.raises(NotemartError, match="no end-of-text token"):
        lora.tuned(resolve_model(str(tiny[True]), None), LoraSettings(model="m"), [("calm", "a")], 0, "test")


@pytest.mark.parametrize(("device", "initialised"), [("cpu", []), ("cuda", [2])])
def test_seeding_initialises_no_gpu_but_the_one_in_use(monkeypatch, device, initialised):
    asked = []
    monkeypatch.setattr(trainer, "DEVICE", torch.device(device))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 4)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_rng_state", asked.append)
    monkeypatch.setattr(torch.cuda, "set_rng_state", lambda *_: None)
    with trainer.seeded(0):
        assert asked == initialised


def test_a_folder_without_a_tokenizer_is_refused(tmp_path, tiny):
    AutoModel.from_pretrained(tiny[False]).save_pretrained(tmp_path)
    with pytest.raises(NotemartError, match="tokenizer's files are missing"):
        Backbone(resolve_model(str(tmp_path), None), False)


@pytest.mark.parametrize(("pooling", "is_found"), [("max", True), ("truncate", False)])
def test_one_mention_at_the_end_of_a_long_note(tiny, pooling, is_found):
    random, filler = np.random.default_rng(0), ["seen", "today", "on", "the", "ward"]

    def note(words, is_case):
        return " ".join([*random.choice(filler, words), *["shunt"] * is_case])

    labels = [number % 2 for number in range(200)]
    settings = {"recipe": "long_note", "max_tokens": 32, "pooling": pooling, "head_rate": 0.01, "patience": 6}
    network, _ = tuned(tiny[False], [note(random.integers(10, 40), label) for label in labels], labels, **settings)
    long = note(3000, False)
    without, with_mention = network.read([long, f"{long} shunt"])["sick"][:, 0]
    assert (with_mention > 0.8 > without) == is_found and (with_mention == without) != is_found


@torch.no_grad()
def test_the_commonest_of_several_classes_does_not_hide_one_mention():
    head = Head(3, 3)
    head.start_from(np.repeat([0.0, 1.0, 2.0], [97, 0, 0]))
    head.weight.copy_(torch.eye(3))
    quiet, surely_common, mention = torch.tensor([[0.0, 0, 0], [4, 0, 0], [0, 6, 0]])
    alone = head.scores(mention[None], "max")
    assert alone.argmax() == 1 and head.scores(quiet[None], "max").argmax() == 0
    assert head.scores(torch.stack([quiet, surely_common, mention, quiet]), "max") == pytest.approx(alone)


def test_a_tuned_model_is_exported_probed_and_explained(tmp_path, tiny):
    study = f"""{SICK}tunings: {{t: {{recipe: foundation, model: "{tiny[True]}", {QUICK},
  export: true, probes: calm on the}}}}
models: {{m: {{tuned: t}}}}\nexplain: {{m: {{sample: 8, evaluations: 20}}}}"""
    build, experiment = experiment_on(tmp_path, study, planted())
    assert pl.DataFrame(probe_answers(build, experiment))["after"].item().startswith("ward")
    (folder,) = (tmp_path / "out" / "models").iterdir()
    assert next(open_encoder(embedder_settings(str(folder))).encode(["calm"])).vectors.shape == (1, 32)
    assert pl.DataFrame(explained_words(build, experiment)).sort("shap_value")["token"][-1] == "failing"


def test_a_new_language_head_is_noticed_and_a_missing_model_is_named():
    assert Backbone(resolve_model(MINILM, None), True).has_new_head
    with pytest.raises(NotemartError, match="'no/such/model' is not a folder"):
        resolve_model("no/such/model", None)
