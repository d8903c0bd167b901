{# Notice: Sites with too few events for figures of their own were pooled.
   Why:    A pool's figure can hide a site at which a model does badly.
   Remedy: `site_pools` lists each pool's sites. `evaluation: {site_pools: none}` keeps every site alone. #}
{% macro notice_pooled_sites() %}
    with pooled as (select * from {{ ref('notemart__pooled_sites') }})

    select
        'evaluation' as subject,
        task,
        format(
            'For {}, {} with too few events for figures of their own are judged in {}. See site_pools.',
            task, {{ notemart.counted('count(*)', 'site') }}, {{ notemart.counted('count(distinct pool)', 'pool') }}
        ) as message
    from pooled
    group by task
{% endmacro %}
