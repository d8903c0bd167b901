{# Fault:  `evaluation.temporal` cannot divide the labelled cases into earlier and later ones.
   Why:    No model could be trained, or none tested.
   Remedy: The message says what is lacking: dates, readable values, or cases on one side. #}
{% macro check_temporal_split() %}
    with cases as (select * from {{ ref('notemart__temporal_cases') }}),

    study as (select * from {{ ref('notemart__study') }}),

    counts as (
        select
            count(*) as labelled,
            count(is_later) as placed,
            count(*) filter (where is_later) as later,
            count(distinct case_id) filter (where part = 'unreadable') as unreadable,
            count(*) filter (where part = 'trained on') as trained,
            count(*) filter (where part = 'tested') as tested
        from cases
        where corrected_label is not null
    ),

    faults as (
        select
            'data_for_models' as check_name,
            'evaluation.temporal' as subject,
            counts.unreadable as n,
            'evaluation.temporal: ' || case
                when counts.unreadable > 0 then format(
                    'in {}, {} is not {}.',
                    {{ notemart.counted('counts.unreadable', 'case') }},
                    study.temporal_by,
                    if(study.temporal_date is null, 'a number', 'a date that is written like 2021-01-31')
                )
                when study.is_partial or counts.labelled = 0 then null
                when counts.placed = 0 then format(
                    'no labelled case has a value of {}. Give the cases one, or name another column under `by`.',
                    study.temporal_by
                )
                when counts.later in (0, counts.placed) then format(
                    'no labelled case has its {} {} {}, so there is none to {} on. Choose {} value.',
                    study.temporal_by,
                    if(counts.later = 0, 'at or after', 'before'),
                    study.temporal_from,
                    if(counts.later = 0, 'test', 'train'),
                    if(counts.later = 0, 'an earlier', 'a later')
                )
                when counts.trained = 0 then format(
                    'no outcome was known before {}, so there is none to train on. Choose a later date.',
                    study.temporal_from
                )
                when counts.tested = 0
                    then 'every later case is of a patient who is trained on, so there is none to test on.'
            end as message
        from counts
        cross join study
    )

    select * from faults
    where message is not null
{% endmacro %}
