with tasks as (select * from {{ ref('notemart__study_tasks') }}),

labels as not materialized (select * from {{ ref('notemart__task_labels') }}),

design_cases as (select * from {{ ref('notemart__design_cases') }}),

unlike_traits as (select * from {{ ref('notemart__unlike_traits') }}),

sample_cases as (select * from {{ ref('notemart__sample_cases') }}),

counts as (
    select
        tasks.task,
        coalesce(min(design_cases.design), 'none') as design,
        min(design_cases.sample) as sample,
        count(labels.case_id) as population,
        count(design_cases.case_id) as covered,
        count(labels.label) as judged,
        max(design_cases.stated_cases)::bigint as stated_cases
    from tasks
    left join labels on tasks.task = labels.task
    left join design_cases on labels.task = design_cases.task and labels.case_id = design_cases.case_id
    group by tasks.task
),

-- A rule tells a reader the most, and often repeats what a model or a code would say.
plainest as (
    select
        *,
        row_number() over (partition by task order by source != 'rule', rank) as place
    from unlike_traits
    qualify place <= 2
),

differences as (
    select
        task,
        string_agg(
            case source
                when 'rule' then format('the rule {} flags {} of them', name, if(is_higher, 'more', 'fewer'))
                when 'model' then format('the model {} scores them {}', name, if(is_higher, 'higher', 'lower'))
                when 'code' then format('{} of them have the code {}', if(is_higher, 'more', 'fewer'), name)
                else format('{} of them are in {}', if(is_higher, 'more', 'fewer'), name)
            end,
            '; ' order by place
        ) as wording
    from plainest
    group by task
),

edits as (
    select distinct
        sample,
        list_aggregate(edited_rules, 'string_agg', ', ') as rules
    from sample_cases
    where judges
),

samples as (
    select
        task,
        count(*) filter (where judges) as framed,
        bool_or(is_out_of_order) as is_out_of_order
    from sample_cases
    group by task
),

explained as (
    select
        counts.*,
        case
            when counts.judged = 0 and samples.is_out_of_order
                then
                    'its sample was read out of order, and the charts that were read are unlike those that were '
                    || 'passed over. Read those too'
            when counts.judged = 0 then 'it has no label that a model can be judged on'
            when differences.wording is not null and counts.design = 'weights'
                then format(
                    'the weights add up to only a part of the cases, and that part is unlike the rest ({}). Label some '
                    || 'of the rest too, or narrow the task with `only`',
                    differences.wording
                )
            when differences.wording is not null
                then format(
                    'the labelled cases are unlike the rest ({}), and how they were chosen is unknown. Give the '
                    || 'labels a `weight`, name the task''s `strata`, or draw a sample with `notemart review sample`',
                    differences.wording
                )
            when counts.covered < 0.9 * counts.population and samples.framed >= 0.9 * counts.population
                then 'the cases that came with a later draw count once each of its strata has a verdict. Read on'
            when counts.design = 'sample' and counts.covered < 0.9 * counts.population
                then
                    'over a tenth of the cases came after the sample was drawn. Draw again with '
                    || '`notemart review sample`, and read the new charts'
            when counts.design in ('weights', 'strata') and counts.covered < counts.population
                then 'one of the task''s `strata` has no label. Label some cases of each, or name fewer strata'
        end as reason
    from counts
    left join differences on counts.task = differences.task
    left join samples on counts.task = samples.task
)

select
    explained.task,
    explained.design,
    explained.sample,
    case when explained.reason is null then 'all' when explained.design = 'none' then 'labelled' else 'sampled' end
        as slice,
    explained.reason,
    case slice
        when 'all' then explained.population
        when 'labelled' then explained.judged
        else least(explained.covered, explained.stated_cases)
    end as cases,
    edits.rules as edited_rules
from explained
left join edits on explained.sample = edits.sample
