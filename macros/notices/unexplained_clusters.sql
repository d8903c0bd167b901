{# Notice: An LLM gave no label for a cluster, or no account of a clustering.
   Why:    That text is null in the marts.
   Remedy: The message gives the reason. #}
{% macro notice_unexplained_clusters() %}
    with llm_labels as (select * from {{ ref('notemart__llm_labels') }}),

    llm_accounts as (select * from {{ ref('notemart__llm_accounts') }}),

    answers as (
        select clustering, reason from llm_labels
        union all
        select clustering, reason from llm_accounts
    )

    select distinct
        'llm' as subject,
        clustering as about,
        format('Clustering {}: {}', clustering, reason) as message
    from answers
    where reason is not null
{% endmacro %}
