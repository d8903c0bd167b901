# Eighteen fields from free-text echocardiogram reports (Vasisht Shankar et al.).
# The data is a notes file or a folder of .txt files. With reference_values, it also measures its accuracy.
version: 2
partial: true

reports:
  echo: echo  # every note is taken for an echo report; narrow that with {type: echo, note_types: [...]}

extractors:
  rules:
  # Both are off until `--with reader`, which trains for some minutes on first use.
  reader: {reader: sentence-transformers/all-MiniLM-L6-v2, enabled: false}
  merged: {merged: [rules, reader]}
  # Off until `--with distilled`: it trains for about half an hour on a CPU. On a GPU, name a larger model.
  distilled:
    enabled: false
    student: {model: HuggingFaceTB/SmolLM2-135M-Instruct, epochs: 2, max_tokens: 250}  # so small a model reads short windows best
    sizes: [0, 500]
