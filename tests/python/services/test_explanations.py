import re
import socket
import subprocess
import time
import urllib.request

import polars as pl
import pytest
from loopback import said, serving, with_context
from support import BIN, SMOLLM, build_of

from notemart.steps.clusters import llm_labels, partition_accounts

TEXTS = [f"{kind} repair, variant {n}, on 2021-03-04" for n in range(150) for kind in ("valve", "hernia")]
IDS = [str(n) for n in range(300)]
RUNS = pl.DataFrame({"clustering": "all", "run": 1, "case_id": IDS, "cluster": [1, 2] * 150})
DOCUMENTS = pl.DataFrame({"case_id": IDS, "field": "text", "timeframe": "phenotype", "text": TEXTS})


def settings(folder, url, llm="model: m"):
    return build_of(
        folder,
        f"""
        privacy: {{allowed_hosts: 127.0.0.1}}
        services: {{api: {{url: "{url}", provider: local}}}}
        llms: {{writer: {{service: api, {llm}}}}}
        clusterings: {{all: {{fields: text, k: 2, llms: writer, experts: specialty}}}}
        """,
    )


def reader(system, material):
    if "GroupLabel" not in system:
        return said({"account": f"Mostly {re.search('valve|hernia', material)[0]}."})
    groups = re.findall(r"Group (\d+):.*?(valve|hernia)", material, re.DOTALL)
    return said({"labels": [{"group": int(n), "short_label": kind, "long_label": f"{kind}."} for n, kind in groups]})


@pytest.mark.parametrize(("context", "in_stages"), [(100_000, False), (4000, True)])
def test_labels_come_in_one_pass_or_in_stages_and_are_paid_for_once(tmp_path, context, in_stages):
    with serving(chat=reader) as service:
        build = settings(tmp_path, service.url, f"model: m, context_tokens: {context}, reply_tokens: 500")
        labels = pl.DataFrame(llm_labels(build, RUNS, DOCUMENTS))
        paid = len(service.requests)
        assert labels.equals(pl.DataFrame(llm_labels(build, RUNS, DOCUMENTS))) and len(service.requests) == paid
    assert labels["short_label"].to_list() == ["valve", "hernia"] and (paid > 1) == in_stages
    for _, _, body in service.requests:
        sent = "".join(message["content"] for message in body["messages"])
        assert len(sent) <= context - 500 and "2021" not in sent


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"message": {"role": "assistant", "refusal": "No."}}, "it refused"),
        ({"finish_reason": "content_filter: PROHIBITED_CONTENT"}, "content filter"),
        ((200, {"choices": []}), "empty"),
        (said('{"labels": [') | {"finish_reason": "length"}, "cut off"),
        (said("Here you are."), "not JSON"),
        (said({"labels": []}), "incomplete"),
    ],
)
def test_a_bad_reply_is_retried_reported_and_not_cached(tmp_path, choice, cause):
    with serving(chat=lambda *_: choice) as service:
        build = settings(tmp_path, service.url)
        assert pl.DataFrame(llm_labels(build, RUNS, DOCUMENTS))["reason"].str.contains(cause).all()
        assert len(service.requests) == 3
        service.chat = reader
        assert pl.DataFrame(llm_labels(build, RUNS, DOCUMENTS))["reason"].null_count() == 2


@pytest.mark.parametrize("kept", [2048, 1026])
def test_groups_that_the_server_would_cut_are_labelled_in_stages(tmp_path, kept):
    def patient_reader(system, material):
        return reader(system, material) if re.search("valve|hernia", material) else said("")

    with serving(chat=with_context(patient_reader, 2048, kept)) as service:
        build = settings(tmp_path, service.url)
        labels = pl.DataFrame(llm_labels(build, RUNS, DOCUMENTS))
    assert labels["short_label"].to_list() == ["valve", "hernia"]
    assert labels.equals(pl.DataFrame(llm_labels(build, RUNS, DOCUMENTS)))  # with the server gone


def test_the_account_of_two_partitions_is_blind(tmp_path):
    attributes = pl.DataFrame({"case_id": IDS, "name": "specialty", "value": ["cardiac", "general", "other"] * 100})
    with serving(chat=reader) as service:
        row = pl.DataFrame(partition_accounts(settings(tmp_path, service.url), RUNS, DOCUMENTS, attributes)).row(
            0, named=True
        )
    assert {row["partition_1"], row["partition_2"]} == {"clusters", "experts"} and row["account"]
    assert not re.search("cardiac|specialty|expert|cluster", str(service.requests[0][2]))


def test_a_real_local_server_gives_labels_or_a_clear_reason(tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [BIN / "transformers", "serve", SMOLLM, "--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    with subprocess.Popen(command) as server:
        try:
            while server.poll() is None:
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health")
                    break
                except OSError:
                    time.sleep(0.5)
            build = settings(tmp_path, f"http://127.0.0.1:{port}/v1", f"model: {SMOLLM}, reply_tokens: 40")
            labels = pl.DataFrame(llm_labels(build, RUNS.head(4), DOCUMENTS))
        finally:
            server.kill()
    assert labels["cluster"].to_list() == [1, 2]
    assert all(
        label or "gave no valid answer" in reason for label, reason in labels.select("short_label", "reason").rows()
    )
