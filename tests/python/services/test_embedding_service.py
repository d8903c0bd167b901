import json
import subprocess
import sys
import threading
from hashlib import sha256

import numpy as np
import polars as pl
import pytest
from loopback import serving, vector_of
from support import ROOT, build, build_of

from notemart.core.errors import NotemartError
from notemart.encoders.encoder import Batch
from notemart.encoders.store import cached_vectors
from notemart.prediction.cases import Cases
from notemart.prediction.vectors.pretrained import Pretrained
from notemart.steps.embeddings import embed_documents, encoder_for

NOTHING_SKIPPED = pl.DataFrame(schema=dict.fromkeys(("part", "name", "task"), pl.String))
EMBED_IN_A_PROCESS = """
import pathlib, sys
from services.test_embedding_service import embedded
embedded(pathlib.Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
"""


def study(url, service="", embedder=""):
    return f"""
    privacy: {{allowed_hosts: 127.0.0.1, names: Ada Quill}}
    services: {{api: {{url: "{url}", {service}}}}}
    embedders: {{default: {{service: api, model: m, {embedder}}}}}
    clusterings: {{all: {{fields: text, k: 2, runs: 1}}}}
    """


def embedded(folder, settings, texts):
    documents = pl.DataFrame({"text": texts, "text_hash": texts}).with_columns(
        field=pl.lit("text"), timeframe=pl.lit("phenotype")
    )
    return dict(
        pl.DataFrame(embed_documents(build_of(folder, settings), documents, NOTHING_SKIPPED))
        .select("text_hash", "vector")
        .rows()
    )


def test_requests_keep_to_the_limits_and_outlast_429s_and_500s(tmp_path):
    short = [f"note {n}" for n in range(2500)]
    with serving(failures=[429, 500, None, 429]) as service:
        vectors = embedded(tmp_path, study(service.url), [*short, "größe " * 70_000])
    assert len(vectors) == 2501
    assert all(np.allclose(vectors[text], vector_of(text)) for text in short)
    assert sum(text.count("größe") for text in service.embedded) == 70_000


def test_gemini_gets_its_task_and_its_missing_index_is_understood(tmp_path):
    texts = [f"note {n}" for n in range(250)]
    with serving(most_inputs=100) as service:
        vectors = embedded(tmp_path, study(service.url, "provider: gemini", "task: clustering, dimensions: 4"), texts)
    assert all(np.allclose(vectors[text], vector_of(f"task: clustering | query: {text}", 4)) for text in texts)


def test_azure_gets_its_version_and_only_the_named_key(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "other")
    monkeypatch.setenv("SITE_KEY", "ours")
    with serving() as service:
        embedded(tmp_path, study(service.url, "provider: azure, api_version: v, key_variable: SITE_KEY"), ["a"])
    ((path, headers, _),) = service.requests
    assert path.endswith("/deployments/m/embeddings?api-version=v") and headers["api-key"] == "ours"
    assert "other" not in str(headers)


@pytest.mark.parametrize("path", ["", "/", "/openai", "/openai/v1/"])
def test_azure_without_a_version_gets_its_v1_api_and_a_bearer_token(tmp_path, monkeypatch, path):
    monkeypatch.setenv("SITE_KEY", "ours")
    with serving() as service:
        url = service.url.removesuffix("/v1") + path
        embedded(tmp_path, study(url, "provider: azure, key_variable: SITE_KEY"), ["a"])
    ((asked, headers, body),) = service.requests
    assert (asked, headers["authorization"], body["model"]) == ("/openai/v1/embeddings", "Bearer ours", "m")


def counting(limit, overflow):
    """A model that counts two words. Past its limit it cuts the text, or answers with the status `overflow`."""

    def embed(text, size):
        words = text.split()
        if len(words) > limit and overflow != "cut":
            return overflow
        read = words[:limit]
        return np.array([read.count("up"), read.count("mi"), *vector_of(" ".join(read)) / 10]) / len(read)

    return embed


@pytest.mark.parametrize("provider", ["local", "openai"])
@pytest.mark.parametrize(("limit", "overflow"), [(512, "cut"), (128, "cut"), (512, 500), (256, 400), (256, 413)])
def test_the_end_of_a_text_counts_whatever_a_local_server_does_past_its_limit(tmp_path, provider, limit, overflow):
    long, fitting = "up " * 540 + "mi " * 60, "ambulating " * (limit // 3) + "mi"
    with serving(embed=counting(limit, overflow)) as service:
        vectors = embedded(tmp_path, study(service.url, f"provider: {provider}"), [long, fitting, "up"])
    assert vectors[long][1] / vectors[long][0] == pytest.approx(60 / 540, rel=0.05)
    assert vectors[fitting] == pytest.approx(counting(limit, overflow)(fitting, 8), rel=1e-4)


def test_a_fit_on_a_text_that_was_cut_is_not_used_again(tmp_path):
    texts = ["up", "up " * 600]
    documents = pl.DataFrame({"case_id": ["1", "2"], "patient_id": "1", "text": texts, "text_hash": texts})
    documents = documents.with_columns(field=pl.lit("text"), timeframe=pl.lit("phenotype"))
    with serving(embed=counting(512, "cut")) as service:
        embeddings = embed_documents(build_of(tmp_path, study(service.url)), documents, NOTHING_SKIPPED)
    cases = Cases("phenotype", {"cases": documents, "documents": documents, "embeddings": pl.DataFrame(embeddings)})
    content = Pretrained("default", "key", "text").values(cases).content(np.arange(2))
    assert (content == cases.text("text").content(np.arange(2))).tolist() == [True, False]


def test_a_server_that_reads_long_texts_is_sent_each_once(tmp_path):
    texts = [f"note {n} " + "up " * 600 for n in range(40)]
    with serving() as service:
        embedded(tmp_path, study(service.url, "provider: local"), texts)
    assert sorted(text for text in service.embedded if "note" in text) == sorted(texts) and len(service.requests) == 6


def test_a_server_that_always_fails_is_an_error(tmp_path):
    with serving(embed=lambda *_: 500) as service, pytest.raises(NotemartError, match="status 500"):
        embedded(tmp_path, study(service.url, "provider: local, retries: 0"), ["up " * 600])


@pytest.mark.parametrize(("provider", "is_kept"), [("local", [True, False]), ("gemini", [True, True])])
def test_a_stored_vector_is_used_unless_its_text_may_have_been_cut(tmp_path, provider, is_kept):
    texts = ["up", "up " * 600]
    with serving() as service:
        settings = study(service.url, f"provider: {provider}")
        site = build_of(tmp_path, settings)
        earlier = encoder_for(site, "default")
        earlier.encode = lambda _: [Batch([0, 1], np.ones((2, 8), np.float32), [1, 1])]
        hashes = [sha256(text.encode()).hexdigest() for text in texts]
        cached_vectors(pl.DataFrame({"text": texts, "text_hash": hashes}), earlier, site.cache, "earlier")
        vectors = embedded(tmp_path, settings, texts)
    assert [vectors[text] == [1] * 8 for text in texts] == is_kept


@pytest.mark.parametrize("provider", ["openai", "azure", "azure, api_version: v"])
def test_what_is_set_for_openai_reaches_no_other_host(tmp_path, monkeypatch, provider):
    monkeypatch.setenv("OPENAI_ORG_ID", "secret")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer secret\nX-Gateway: secret")
    monkeypatch.setenv("SITE_KEY", "ours")
    with serving() as service:
        embedded(tmp_path, study(service.url, f"provider: {provider}, key_variable: SITE_KEY"), ["a " * 100])
    assert service.requests
    assert all("ours" in str(headers) and "secret" not in str(headers) for _, headers, _ in service.requests)


def test_an_error_quotes_no_text(tmp_path):
    with serving(failures=[400]) as service, pytest.raises(NotemartError, match="status 400") as error:
        embedded(tmp_path, study(service.url), ["a private note"])
    assert "private" not in str(error.value)


def test_a_host_that_is_not_allowed_is_refused(tmp_path):
    with pytest.raises(NotemartError, match=r"privacy\.allowed_hosts"):
        build_of(tmp_path, study("http://localhost:1/v1"))


def test_a_dry_run_sends_nothing_and_a_killed_run_pays_only_for_the_rest(tmp_path):
    halfway, killed = threading.Event(), threading.Event()

    def stall_at_halfway():
        if len(service.embedded) == 64 and not killed.is_set():
            halfway.set()
            killed.wait()
            raise ConnectionError

    texts = [f"Ada seen 03/04/2021 in bay {n}" for n in range(128)]
    with serving(before_reply=stall_at_halfway) as service:
        settings = study(service.url, "provider: local, concurrency: 1")
        build_of(tmp_path, settings, notes=pl.DataFrame({"note_id": range(128), "text": texts}))
        dry_run = build(tmp_path / "study.yml", tmp_path, tmp_path / "out", "--dry-run")
        assert "would send 128 texts of at most" in dry_run.output and not service.requests
        listed = [json.loads(line)["text"] for line in (tmp_path / "out/work/outgoing_texts.jsonl").open()]

        # Only the step that sends is killed and run again, as the rest of a build has no part in what is paid.
        words = [sys.executable, "-c", EMBED_IN_A_PROCESS, tmp_path, settings, *texts]
        with subprocess.Popen(words, cwd=ROOT / "tests/python") as run:
            is_halfway = halfway.wait(60)
            run.kill()
        killed.set()
        assert is_halfway
        assert len(embedded(tmp_path, settings, texts)) == 128
    assert sorted(service.embedded) == sorted(listed) and "### seen ########## in bay 7" in listed
