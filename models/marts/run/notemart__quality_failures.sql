with input_failures as (select * from {{ ref('notemart__input_failures') }}),

task_failures as (select * from {{ ref('notemart__task_failures') }}),

label_failures as (select * from {{ ref('notemart__label_failures') }}),

value_failures as (select * from {{ ref('notemart__value_failures') }}),

mart_failures as (select * from {{ ref('notemart__mart_failures') }}),

failures as (
    select * from input_failures
    union all
    select * from task_failures
    union all
    select * from label_failures
    union all
    select * from value_failures
    union all
    select * from mart_failures
)

select distinct
    check_name,
    severity,
    subject,
    n::bigint as n,
    message
from failures
