with extracted_values as (select * from {{ ref('notemart__extracted_values') }}),

truth as (select * from {{ ref('notemart__scored_values') }}),

methods as (select * from {{ ref('notemart__study_methods') }}),

extracted as (
    select * from extracted_values
    where status in ('stated', 'default')
)

select
    truth.note_id,
    truth.report,
    truth.field,
    truth.source,
    methods.method,
    methods.training_size,
    case
        when truth.value_text is null then if(extracted.note_id is null, 'rightly absent', 'invented')
        when extracted.note_id is null then 'missed'
        -- Half of the second decimal, which is as far as reports round.
        when
            if(
                truth.is_number,
                abs(truth.value_number - extracted.value_number) <= 0.005,
                truth.value_text = extracted.value_text
            )
            then 'correct'
        else 'incorrect'
    end as outcome,
    -- The categories of the paper's kappa: for a number, whether it is stated and whether it was read right.
    coalesce(if(truth.is_number and truth.value_text is not null, 'correct', truth.value_text), 'rightly absent')
        as true_category,
    if(truth.is_number, outcome, coalesce(extracted.value_text, 'rightly absent')) as found_category
from truth
cross join methods
left join extracted
    on truth.note_id = extracted.note_id and truth.field = extracted.field and methods.method = extracted.method
