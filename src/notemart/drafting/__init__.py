"""`notemart init`: reads a folder of tables, and drafts a study that builds on them."""
