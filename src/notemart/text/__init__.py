"""Work on the words of a text."""
