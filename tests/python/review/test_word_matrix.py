import numpy as np
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from notemart.review import word_matrix
from notemart.review.charts import Charts
from notemart.review.word_matrix import WordMatrix, case_words

TEXTS = st.lists(st.lists(st.sampled_from(["no", "left", "Effusion", "seen", "é", "."])).map(" ".join), max_size=8)


@given(TEXTS)
@settings(max_examples=15)
def test_likeness_is_the_cosine_of_binary_tfidf(texts):
    texts = ["no effusion seen", *texts]
    vectors = TfidfVectorizer(binary=True, ngram_range=(1, 2)).fit_transform(texts).toarray()
    np.testing.assert_allclose(WordMatrix.of_texts(pl.Series(texts)).likeness(0), vectors @ vectors[0], atol=1e-5)


def test_batches_change_nothing(monkeypatch):
    texts = pl.Series(["", "left effusion", "no effusion is seen on the left", "?", "left", ""])
    whole = WordMatrix.of_texts(texts)
    expected = whole.likeness(1)
    monkeypatch.setattr(word_matrix, "BYTES_AT_ONCE", 7)
    monkeypatch.setattr(word_matrix, "ENTRIES_AT_ONCE", 2)
    batched = WordMatrix.of_texts(texts)
    assert (batched.present != whole.present).nnz == 0
    np.testing.assert_allclose(batched.likeness(1), expected)


def test_a_case_has_each_term_of_its_notes_once():
    notes = pl.DataFrame({"note_id": ["a", "b"], "text": ["left effusion", "left lung"]})
    links = pl.DataFrame({"case_id": ["1", "1", "2"], "note_id": ["a", "b", "b"]})
    words = case_words(Charts(notes, links, pl.DataFrame()), pl.Series(["2", "no notes", "1"]))

    rows, columns = words.training_rows(np.arange(3))
    assert rows.sum(axis=1).A1.tolist() == words.sums(columns, np.ones(len(columns))).tolist() == [3, 0, 5]
    assert words.training_rows(np.arange(3), fewest=2)[0].shape == (3, 3)


def test_no_notes_give_empty_rows():
    notes = pl.DataFrame(schema={"note_id": pl.String, "text": pl.String})
    links = pl.DataFrame(schema={"case_id": pl.String, "note_id": pl.String})
    assert case_words(Charts(notes, links, pl.DataFrame()), pl.Series(["1"])).likeness(0).tolist() == [0]
