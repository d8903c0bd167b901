{% set keys = ['task', 'class', 'model_a', 'model_b', 'metric'] %}

with model_pairs as (select * from {{ ref('notemart__model_pairs') }}),

fold_differences as (select * from {{ ref('notemart__fold_differences') }}),

repeat_metrics as not materialized (select * from {{ ref('notemart__repeat_metrics') }}),

shared_predictions as not materialized (select * from {{ ref('notemart__shared_predictions') }}),

design_errors as (select * from {{ ref('notemart__design_errors') }}),

designs as (select * from {{ ref('notemart__task_designs') }}),

-- What is tested is the difference of the very figures that model_metrics shows, and that rank the models.
figures as (
    select repeat_metrics.* from repeat_metrics
    semi join designs on repeat_metrics.task = designs.task and repeat_metrics.slice = designs.slice
    where repeat_metrics.repeat = 1
),

first_shared as (
    select * from shared_predictions
    where repeat = 1
),

paired as (
    {{ notemart.paired_figures('model_pairs', 'figures', 'first_shared', ['repeat'], notemart.study_min_events()) }}
),

leaders as (
    select
        task,
        class,
        metric,
        first(model order by {{ notemart.best_first('metric', 'value') }}, model) as best
    from figures
    where model != 'majority' and value is not null
    group by all
),

errors as ({{ notemart.corrected_error('fold_differences', keys, 'design_errors') }})

select
    paired.task,
    paired.class,
    paired.model_a,
    paired.model_b,
    paired.metric,
    paired.n,
    leaders.best,
    errors.folds,
    errors.standard_error,
    errors.degrees_of_freedom,
    paired.value_a - paired.value_b as estimate,
    -- A figure that is withheld for a model is not tested either.
    coalesce(paired.reason, {{ notemart.untested_reason('errors') }}) as reason
from paired
inner join errors on {{ notemart.same('paired', 'errors', keys) }}
left join leaders on {{ notemart.same('paired', 'leaders', ['task', 'class', 'metric']) }}
