"""What each cluster is about, in its own words. No service is needed."""

import polars as pl

from notemart.clustering.settings import Clustering
from notemart.core.privacy import FEWEST_PATIENTS
from notemart.core.runtime import heavy_import
from notemart.core.timeframes import Timeframe

LONGEST_PHRASE = 100
TERMS, PHRASES = 8, 3
SCHEMA = {"clustering": pl.String, "run": pl.Int32, "cluster": pl.Int32}
SCHEMA |= dict.fromkeys(("label", "top_terms", "typical_phrases"), pl.String)


Ranked = list[tuple[str, float]]  # terms or phrases, each with the share of a cluster's cases that have it


def clustered_texts(settings: Clustering, timeframe: Timeframe, documents: pl.DataFrame) -> pl.DataFrame:
    """Each case's text in the fields that a clustering reads."""
    read = documents.filter(pl.col("field").is_in(settings.fields), timeframe=timeframe.name)
    ordered = read.sort(pl.col("field").cast(pl.Enum(list(dict.fromkeys(settings.fields)))))
    return ordered.group_by("case_id").agg(pl.col("text").str.join("\n"))


def cluster_profiles(name: str, members: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each run and cluster of `members`. `texts` has each case's text and patient."""
    terms, phrases = _common(texts, _terms()), _common(texts, _phrases())
    rows = []
    for (run,), clusters in members.group_by("run"):
        terms_by_cluster, phrases_by_cluster = _most_telling(terms, clusters), _most_telling(phrases, clusters)
        labels: set[str] = set()
        for cluster in clusters["cluster"].unique().sort():
            top_terms, top_phrases = terms_by_cluster.get(cluster, []), phrases_by_cluster.get(cluster, [])
            label = _label(cluster, top_terms, top_phrases, labels)
            labels.add(label)
            listed_terms = ", ".join(term for term, _ in top_terms[:TERMS])
            listed_phrases = "; ".join(phrase for phrase, _ in top_phrases[:PHRASES])
            rows.append((name, run, cluster, label, listed_terms or None, listed_phrases or None))
    return pl.DataFrame(rows, SCHEMA, orient="row")


def _terms() -> pl.Expr:
    stop_words = list(heavy_import("sklearn.feature_extraction.text").ENGLISH_STOP_WORDS)
    words = pl.col("text").str.to_lowercase().str.extract_all(r"\b\p{L}[\p{L}\d]{1,29}\b")
    return words.list.set_difference(pl.lit(stop_words, pl.List(pl.String)))


def _phrases() -> pl.Expr:
    """Sentences and lines. That also cuts `103604. Aortic regurgitation; ...` into its descriptions."""
    pieces = pl.col("text").str.replace_all(r"\.\s|\.$|[;\r]", "\n").str.split("\n")
    phrase = pl.element().str.strip_chars()
    is_readable = phrase.str.contains(r"\p{L}{3}") & (phrase.str.len_chars() <= LONGEST_PHRASE)
    return pieces.list.eval(phrase.filter(is_readable)).list.unique()


def _common(texts: pl.DataFrame, pieces: pl.Expr) -> pl.DataFrame:
    held = texts.select("case_id", "patient_id", piece=pieces).explode("piece").drop_nulls()
    return held.filter(pl.col("patient_id").n_unique().over("piece") >= FEWEST_PATIENTS)


def _most_telling(pieces: pl.DataFrame, clusters: pl.DataFrame) -> dict[int, Ranked]:
    """Each cluster's pieces with the share of its cases that have them, by how far that exceeds the other cases'."""
    sized = clusters.select("case_id", "cluster", size=pl.len().over("cluster"))
    counts = pieces.join(sized, on="case_id").group_by("cluster", "size", "piece").len()
    elsewhere = (pl.col("len").sum().over("piece") - pl.col("len")) / (clusters.height - pl.col("size")).clip(1)
    ranked = counts.with_columns(share=pl.col("len") / pl.col("size")).with_columns(lead=pl.col("share") - elsewhere)
    top = (
        ranked.filter(pl.col("lead") > 0)
        .sort("lead", "piece", descending=[True, False])
        .group_by("cluster")
        .head(TERMS)
    )
    return {cluster: rows.select("piece", "share").rows() for (cluster,), rows in top.group_by("cluster")}


def _label(cluster: int, terms: Ranked, phrases: Ranked, taken: set[str]) -> str:
    """A phrase that most of the cluster has, or else its top terms."""
    words = [word for word, _ in terms]
    options = [phrase for phrase, share in phrases if share >= 0.5] + [", ".join(words[:count]) for count in (3, 5)]
    for option in options:
        if option and option.lower() not in map(str.lower, taken):
            return option[0].upper() + option[1:]
    return f"Cluster {cluster}"
