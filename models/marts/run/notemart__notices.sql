with cases as (select * from {{ ref('notemart__cases') }}),

models as (select * from {{ ref('notemart__task_models') }}),

skips as (
    select
        task,
        skip_reason,
        string_agg(model, ', ' order by model) as models
    from models
    where skip_reason is not null
    group by all
),

scored as (
    select
        task,
        model,
        count(distinct case_id) as cases
    from {{ ref('notemart__predictions') }}
    group by all
),

populations as (
    select
        task,
        count(*) as cases
    from {{ ref('notemart__task_labels') }}
    group by all
)

select
    'inputs' as subject,
    case
        when
            bool_and(
                case_id in (select notes.note_id from {{ ref('notemart__notes') }} as notes) and patient_id = case_id
            )
            then 'No cases were given, so each note is its own case and patient.'
        else 'No cases were given, so they are the cases or patients that the notes name.'
    end as message
from cases
having bool_or(is_implied)

union all

select
    'skipped' as subject,
    format('Skipped {} for {}: {}.', models, string_agg(task, ', ' order by task), skip_reason) as message
from skips
group by models, skip_reason

union all

select
    'missing_scores' as subject,
    format(
        '{} has no score for {} of {}. It is compared with other models on the cases that both have.',
        scored.model, {{ notemart.counted('populations.cases - scored.cases', 'case') }}, scored.task
    ) as message
from scored
inner join populations on scored.task = populations.task and scored.cases < populations.cases

union all

select
    'attrition' as subject,
    format('Left out {} of {}s that match no case.', {{ notemart.counted('n', 'row') }}, unit) as message
from {{ ref('notemart__attrition') }}
where reason = 'belongs to no case'
