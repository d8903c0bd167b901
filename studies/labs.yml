# Vital signs and blood tests from any notes, with every value in its order.
# The data is a notes file or a folder of .txt files. With reference_values, it also measures its accuracy.
version: 1
partial: true

reports:
  labs: labs  # every note is read; narrow that with {type: labs, note_types: [...]}

extractors:
  rules:
