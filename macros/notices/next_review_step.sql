{# Notice: A task has no label to be judged on, or its latest validation sample is not read to the end.
   Why:    Its cohorts' accuracy is unknown, or less certain than was planned.
   Remedy: The message gives the command for the next step. #}
{% macro notice_next_review_step() %}
    with designs as (select * from {{ ref('notemart__task_designs') }}),

    progress as (select * from {{ ref('notemart__review_progress') }}),

    unlabelled as (select * from {{ ref('notemart__unlabelled_tasks') }}),

    models as (select * from {{ ref('notemart__study_models') }}),

    labels as (select * from {{ ref('notemart__labels') }}),

    tasks as (select * from {{ ref('notemart__study_tasks') }}),

    latest_samples as (
        select
            task,
            sample,
            sum(drawn) as charts,
            sum(read) as charts_read,
            sum(disputed) as charts_disputed,
            sum(out_of_order) as charts_out_of_order,
            count_if(read = unsure + disputed) as open_strata,
            bool_or(judges) as is_judging
        from progress
        where use = 'validate'
        group by task, sample, sample_number
        qualify row_number() over (partition by task order by sample_number desc) = 1
    ),

    strays as (select count(*) as labels from labels where task not in (select tasks.task from tasks)),

    steps as (
        select
            designs.task,
            format('`notemart review sample {} --size 200 --out OUT`', designs.task) as draw,
            '`notemart serve --out OUT`' as serve,
            format('Task {}: {} of the {} of the sample {} are read', designs.task, charts_read,
                {{ notemart.counted('charts', 'chart') }}, latest_samples.sample) as so_far,
            case
                when charts_out_of_order > 0
                    then format(
                        '{}, but they are plainly unlike those that were passed over, as when a sheet is sorted. So '
                        || '{} of them cannot count yet. Fill the gaps in the sheet''s `order`, or read on with {}.',
                        so_far, charts_out_of_order, serve
                    )
                when charts_read < charts and not is_judging
                    then format(
                        '{}. It gives figures once every stratum has a verdict. Read on with {}, then build again.',
                        so_far, serve
                    )
                when charts_read < charts then format('{}. To narrow the intervals, read on with {}.', so_far, serve)
                when charts_disputed > 0
                    then format(
                        '{}, and reviewers differ on {}. These count as unsure until you settle them with {}.',
                        so_far, charts_disputed, serve
                    )
                when not is_judging
                    then format('{}, but a stratum has no sure verdict. Draw more with {}.', so_far, draw)
                when unlabelled.task is not null
                    then format(
                        'Task {} has no labels yet{}. Draw charts with {}, read them with {}, then build again.',
                        designs.task,
                        if(strays.labels > 0, ' (the labels input has some for tasks that are not in the study)', ''),
                        draw, serve
                    )
                when designs.cases = 0
                    then format(
                        'Task {} has only training verdicts, which never judge a model. For its figures, draw charts '
                        || 'with {}, and read them with {}.',
                        designs.task, draw, serve
                    )
            end as message
        from designs
        cross join strays
        left join latest_samples on designs.task = latest_samples.task
        left join unlabelled on designs.task = unlabelled.task
        -- A task that only frozen models score needs no labels.
        where unlabelled.fault is null and (designs.task in (select models.task from models) or charts > 0)
    )

    select 'next_step' as subject, task, message from steps where message is not null
{% endmacro %}
