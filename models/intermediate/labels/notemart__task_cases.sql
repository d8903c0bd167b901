with tasks as (select * from {{ ref('notemart__study_tasks') }}),

cases as not materialized (select * from {{ ref('notemart__cases') }}),

documents as (select * from {{ ref('notemart__documents') }}),

excluded as (select * from {{ ref('notemart__excluded_cases') }}),

unanswered as (select * from {{ ref('notemart__unanswered_cases') }}),

given_labels as (select * from {{ ref('notemart__given_labels') }}),

derived as (select * from {{ ref('notemart__derived_labels') }}),

verdicts as (select * from {{ ref('notemart__verdicts') }}),

populations as (select * from {{ ref('notemart__study_populations') }}),

attributes as (select * from {{ ref('notemart__case_attributes') }}),

study_needs as (select * from {{ ref('notemart__study_needs') }}),

votes as (
    select
        task,
        case_id,
        label,
        count(*) as votes,
        sum(count(*)) over (partition by task, case_id) as labellers
    from given_labels
    where label is not null
    group by task, case_id, label
    qualify votes = max(votes) over (partition by task, case_id)
),

-- Where labellers differ, the commonest label stands. A tie is no label.
original_labels as (
    select
        task,
        case_id,
        if(count(*) = 1, min(label), null) as label,
        max(labellers)::bigint as labellers
    from votes
    group by all
    union all
    -- A label that was given stands over one that is derived.
    select
        derived.task,
        derived.case_id,
        derived.label,
        null as labellers
    from derived
    anti join votes on derived.task = votes.task and derived.case_id = votes.case_id
),

-- A round in which reviewers differ changes nothing.
settled_verdicts as (
    select
        task,
        case_id,
        arg_max(verdict, round) as label
    from verdicts
    where verdict is not null
    group by all
),

outside_population as (
    select
        populations.task,
        cases.case_id,
        min(populations.attribute) as attribute
    from populations
    cross join cases
    left join attributes on cases.case_id = attributes.case_id and populations.attribute = attributes.name
    where attributes.value is null or not list_contains(populations.allowed, lower(attributes.value))
    group by all
),

fields_read as (
    select distinct
        task,
        need as field
    from study_needs
    where part in ('model', 'frozen model') and kind = 'text'
),

with_text as (
    select distinct
        tasks.task,
        documents.case_id
    from fields_read
    inner join tasks on fields_read.task = tasks.task
    inner join documents on fields_read.field = documents.field and tasks.timeframe = documents.timeframe
    where tasks.require_text
)

select
    tasks.task,
    cases.case_id,
    cases.patient_id,
    original_labels.label as given_label,
    original_labels.labellers,
    settled_verdicts.label as correction,
    -- In `label` a correction only fills a gap. In `corrected_label` it stands.
    coalesce(original_labels.label, settled_verdicts.label) as label,
    coalesce(settled_verdicts.label, original_labels.label) as corrected_label,
    case
        when outside_population.case_id is not null then 'outside the population, by ' || outside_population.attribute
        when excluded.case_id is not null then excluded.reason
        when
            with_text.case_id is null and tasks.task in (select any_text.task from with_text as any_text)
            then 'no text'
    end as excluded_because,
    case
        when settled_verdicts.label is not null then null
        when original_labels.case_id is null and unanswered.case_id is not null
            then unanswered.reason || ', so the rule ' || unanswered.rule || ' gives no label'
        when original_labels.case_id is null then 'no label'
        when original_labels.label is null then 'labels conflict'
    end as unlabelled_because,
    -- The place of the case's reason in the flow from all cases to those analysed.
    case
        when outside_population.case_id is not null then 1
        when excluded.case_id is not null then 2
        when with_text.case_id is null and tasks.task in (select any_text.task from with_text as any_text) then 7
        when unlabelled_because is not null then 13
    end as step
from tasks
cross join cases
left join original_labels on tasks.task = original_labels.task and cases.case_id = original_labels.case_id
left join excluded on tasks.task = excluded.task and cases.case_id = excluded.case_id
left join unanswered
    on
        tasks.label_rule = unanswered.rule and cases.case_id = unanswered.case_id
        and tasks.label_timeframe = unanswered.timeframe
left join settled_verdicts on tasks.task = settled_verdicts.task and cases.case_id = settled_verdicts.case_id
left join outside_population on tasks.task = outside_population.task and cases.case_id = outside_population.case_id
left join with_text on tasks.task = with_text.task and cases.case_id = with_text.case_id
