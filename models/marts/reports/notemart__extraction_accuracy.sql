with slices as (
    select
        note_id,
        slice
    from {{ ref('notemart__report_cases') }}
    union
    select
        note_id,
        'all' as slice
    from {{ ref('notemart__report_notes') }}
),

judged as (
    select
        judgements.* exclude (field),
        unnest([judgements.field, 'all']) as field,
        slices.slice
    from {{ ref('notemart__value_judgements') }} as judgements
    inner join slices on judgements.note_id = slices.note_id
),

counts as (
    select
        report,
        field,
        method,
        slice,
        training_size,
        count(distinct note_id) as reports,
        {% for outcome in ['correct', 'incorrect', 'missed', 'invented'] %}
            count(*) filter (where outcome = '{{ outcome }}') as {{ outcome }},
        {% endfor %}
        correct / nullif(correct + incorrect + invented, 0) as precision,
        correct / nullif(correct + incorrect + missed, 0) as recall
    from judged
    group by report, field, method, slice, training_size
),

kappas as ({{ notemart.kappa('judged', 'true_category', 'found_category', ['report', 'field', 'method', 'slice']) }})

select
    counts.* replace (
        {{ notemart.published('counts.precision') }} as precision, {{ notemart.published('counts.recall') }} as recall
    ),
    if(counts.field = 'all', null, {{ notemart.published('kappas.kappa') }}) as kappa
from counts
inner join kappas using (report, field, method, slice)
