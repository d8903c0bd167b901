with extracted_values as not materialized (select * from {{ ref('notemart__extracted_values') }}),

extractions as not materialized (select * from {{ ref('notemart__extractions') }}),

preferred_values as not materialized (select * from {{ ref('notemart__preferred_values') }}),

methods as (select * from {{ ref('notemart__study_methods') }}),

extracted as (
    select
        *,
        coalesce(value_text, value_number::varchar) as value
    from extracted_values
),

asked as (
    select distinct
        note_id,
        report,
        field
    from extracted
),

-- A method that gave no answer for a report, or reads another type of report, has no opinion of it.
unanswered as (
    select
        note_id,
        report,
        method
    from extractions
    where
        starts_with(left_out, 'the model gave no valid answer')
        or left_out in ('not in English', 'the method reads another type of report')
),

-- Where a merged method turned a value down, its confidence is in there being none.
turned_down as (
    select
        extractions.note_id,
        extractions.field,
        1 - max(extractions.probability) as confidence
    from extractions
    inner join methods on extractions.method = methods.method and methods.is_merged
    where extractions.left_out = 'unlikely'
    group by extractions.note_id, extractions.field
),

opinions as (
    select
        asked.note_id,
        asked.field,
        methods.method,
        methods.is_merged,
        extracted.value,
        extracted.status,
        extracted.evidence,
        -- Members that gave the same value within rounding do not differ.
        if(
            extracted.status = 'stated' and list_contains(string_split(preferred.given_by, ', '), methods.method),
            coalesce(preferred.value_text, preferred.value_number::varchar, extracted.value),
            extracted.value
        ) as compared,
        coalesce(preferred.status in ('conflict', 'implausible', 'unread'), false) as is_without_value,
        if(preferred.note_id is null, turned_down.confidence, preferred.confidence) as confidence
    from asked
    cross join methods
    anti join unanswered
        on
            asked.note_id = unanswered.note_id and asked.report = unanswered.report
            and methods.method = unanswered.method
    left join extracted
        on asked.note_id = extracted.note_id and asked.field = extracted.field and methods.method = extracted.method
    left join preferred_values as preferred on asked.note_id = preferred.note_id and asked.field = preferred.field
    left join turned_down on asked.note_id = turned_down.note_id and asked.field = turned_down.field
    where methods.is_main
),

doubted as (
    select
        note_id,
        field,
        count(distinct compared) as differing_values
    from opinions
    where not is_merged
    group by note_id, field
    having count(distinct coalesce(compared, '')) > 1 or bool_or(status in ('conflict', 'implausible', 'unread'))
)

select
    opinions.note_id,
    opinions.field,
    opinions.method,
    opinions.value,
    opinions.status,
    opinions.evidence,
    doubted.differing_values,
    dense_rank() over (
        order by
            opinions.is_without_value desc,
            opinions.confidence asc nulls first,
            doubted.differing_values desc,
            opinions.note_id asc,
            opinions.field asc
    ) as rank,
    opinions.confidence
from opinions
inner join doubted on opinions.note_id = doubted.note_id and opinions.field = doubted.field
