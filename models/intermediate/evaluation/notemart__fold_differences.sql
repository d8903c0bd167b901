with model_pairs as (select * from {{ ref('notemart__model_pairs') }}),

fold_metrics as (select * from {{ ref('notemart__fold_metrics') }}),

shared_predictions as not materialized (select * from {{ ref('notemart__shared_predictions') }}),

paired as ({{ notemart.paired_figures('model_pairs', 'fold_metrics', 'shared_predictions', ['repeat', 'fold']) }})

select
    * exclude (reason),
    value_a - value_b as value
from paired
