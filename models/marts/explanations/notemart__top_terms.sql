select
    task,
    model,
    class,
    field,
    term,
    weight
from {{ ref('notemart__term_weights') }}
