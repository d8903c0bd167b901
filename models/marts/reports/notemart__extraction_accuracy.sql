with sliced as (select * from {{ ref('notemart__sliced_judgements') }}),

intervals as (select * from {{ ref('notemart__extraction_intervals') }}),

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
    from sliced
    group by report, field, method, slice, training_size
),

kappas as ({{ notemart.kappa('sliced', 'true_category', 'found_category', ['report', 'field', 'method', 'slice']) }})

select
    counts.* replace (
        {{ notemart.published('counts.precision') }} as precision, {{ notemart.published('counts.recall') }} as recall
    ),
    if(counts.field = 'all', null, {{ notemart.published('kappas.kappa') }}) as kappa,
    {{ notemart.published('intervals.recall_ci_low') }} as recall_ci_low,
    {{ notemart.published('intervals.recall_ci_high') }} as recall_ci_high,
    {{ notemart.published('intervals.precision_ci_low') }} as precision_ci_low,
    {{ notemart.published('intervals.precision_ci_high') }} as precision_ci_high
from counts
inner join kappas using (report, field, method, slice)
left join intervals using (report, field, method, slice)
