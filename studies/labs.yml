# Vital signs and blood tests from any notes, with every value in its order.
# The data is a notes file or a folder of .txt files. With reference_values, it also measures its accuracy.
version: 1
partial: true

reports:
  labs: labs  # every note is read; narrow that with {type: labs, note_types: [...]}

extractors:
  rules:
  # Both are off until `--with reader`, which trains for some minutes on first use.
  reader: {reader: sentence-transformers/all-MiniLM-L6-v2, enabled: false}
  merged: {merged: [rules, reader]}
