with task_cases as (select * from {{ ref('notemart__task_cases') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

design_cases as (select * from {{ ref('notemart__design_cases') }}),

sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

designed_tasks as (select distinct task from design_cases),

-- The latest validation sample stands over the earlier ones, and those over the training sample.
readings as (
    select
        task,
        case_id,
        arg_max(label, sample_number) filter (where label is not null) as label,
        bool_or(is_given) as is_given
    from sample_cases
    where position is not null
    group by all
),

-- Models are judged on `label`, and learn from `corrected_label`. Under a design, only its own labels judge.
labels as (
    select
        task_cases.task,
        task_cases.case_id,
        task_cases.patient_id,
        designed_tasks.task is not null as has_design,
        {{ notemart.if_admitted('design_cases.verdict', 'task_cases') }} as design_verdict,
        {{ notemart.if_admitted('readings.label', 'task_cases') }} as reading,
        case
            when not has_design and readings.is_given then null  -- of a sample that lacks a stratum so far
            -- A correction can break a tie, but it cannot make a sample's chart one that judges.
            when
                not has_design and readings.case_id is not null
                and task_cases.labellers is null and task_cases.given_label is null
                then null
            when not has_design then task_cases.label
            when design_cases.weight is not null then coalesce(design_verdict, task_cases.label)
        end as judged_label,
        coalesce(design_verdict, reading, task_cases.given_label) as uncorrected_label,
        coalesce(task_cases.correction, uncorrected_label) as corrected_label,
        if(judged_label is null, null, if(has_design, design_cases.weight, 1))::double as weight,
        if(has_design or judged_label is null, design_cases.read_weight, 1)::double as read_weight,
        design_cases.stratum,
        design_cases.prior
    from task_cases
    left join designed_tasks on task_cases.task = designed_tasks.task
    left join design_cases on task_cases.task = design_cases.task and task_cases.case_id = design_cases.case_id
    left join readings on task_cases.task = readings.task and task_cases.case_id = readings.case_id
    where task_cases.excluded_because is null
)

select
    labels.task,
    labels.case_id,
    labels.judged_label as label,
    labels.corrected_label,
    {% for label, name in [('judged_label', 'label'), ('corrected_label', 'corrected_label')] %}
        case
            when tasks.kind = 'continuous' then try_cast(labels.{{ label }} as double)
            else list_position(tasks.labels, labels.{{ label }}) - 1
        end as {{ name }}_number,
    {% endfor %}
    labels.patient_id,
    labels.weight,
    labels.read_weight,
    labels.stratum,
    labels.prior,
    labels.uncorrected_label,
    labels.has_design
from labels
inner join tasks on labels.task = tasks.task
