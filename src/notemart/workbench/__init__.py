"""`notemart serve`: the local web pages on which charts are searched and read."""
