"""Which verdicts the running estimates may use.

If they moved with each verdict, their move would tell a chart's stratum and what each model said of it. So they use the
log as it stood when a block was completed, and an undo or a changed verdict waits for the next block or build.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate

import polars as pl

from notemart.review.fingerprints import with_current_ids
from notemart.review.verdict_log import Verdict

BLOCK = 25
SMALLEST_BLOCK = 10  # a smaller remainder is joined to the block before it


def block_ends(draw_sizes: Sequence[int]) -> list[int]:
    """The numbers of charts read at which the estimates are updated. A further draw moves none of them."""
    ends: list[int] = []
    for total in accumulate(draw_sizes):
        start = ends[-1] if ends else 0
        ends += range(start + BLOCK, total - SMALLEST_BLOCK + 1, BLOCK)
        if total - start >= SMALLEST_BLOCK or not ends:
            ends.append(total)
    return [end for end in ends if end]


def released_entries(
    entries: Sequence[Verdict], drawn: pl.DataFrame, fingerprints: pl.DataFrame, built_at: datetime
) -> tuple[list[Verdict], int | None]:
    """Those of a sample's entries that count now, and how many more charts complete the next block, if there is one.

    `drawn` has the `case_id` and `draw` of its charts. One that `was_read`, elsewhere or before, fills no block.
    """
    rows = [(entry.case_id, entry.fingerprint, datetime.fromisoformat(entry.at) <= built_at) for entry in entries]
    schema = {"case_id": pl.String, "fingerprint": pl.String, "is_built": pl.Boolean}
    lines = with_current_ids(pl.DataFrame(rows, schema, orient="row").with_row_index("line"), fingerprints)
    lines = lines.join(drawn, on="case_id", how="semi", maintain_order="left")
    to_read = drawn.remove("was_read")
    first_lines = lines.join(to_read, on="case_id", how="semi", maintain_order="left")
    first_lines = first_lines.unique("case_id", keep="first", maintain_order=True)
    ends = block_ends(to_read.group_by("draw").len().sort("draw")["len"].to_list())
    completed = first_lines.head(max((end for end in ends if end <= first_lines.height), default=0))
    is_in_block = pl.col("line") <= max(completed["line"], default=-1)
    is_known = pl.col("case_id").is_in(completed["case_id"].implode()) | (first_lines.height == to_read.height)
    released = lines.filter(is_in_block | (pl.col("is_built") & is_known))["line"]
    to_go = min((end - first_lines.height for end in ends if end > first_lines.height), default=None)
    return [entries[line] for line in released], to_go
