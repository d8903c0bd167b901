packages:
  - local: ../..  # in your own project: `git:` with the repository's URL, and `revision:`
