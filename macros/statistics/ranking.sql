{# A query with one row for each group and distinct score: the counts when that score is the threshold.
   Rows without a truth or a finite score are left out, since DuckDB sorts NaN above every number. #}
{% macro score_steps(relation, truth, score, by=[]) %}
    {% set partition = 'partition by ' ~ by | join(', ') if by else '' %}
    select
        *,
        sum(events) over from_top as true_positives,
        sum(non_events) over from_top as false_positives,
        sum(events) over whole as all_events,
        sum(non_events) over whole as all_non_events
    from (
        select
            {% for column in by %}{{ column }}, {% endfor %}
            {{ score }} as threshold,
            count(*) filter (where {{ truth }}) as events,
            count(*) filter (where not ({{ truth }})) as non_events
        from {{ relation }}
        where ({{ truth }}) is not null and isfinite({{ score }})
        group by all
    )
    window
        from_top as ({{ partition }} order by threshold desc rows unbounded preceding),
        whole as ({{ partition }})
{% endmacro %}


{# A query with one row for each group: auroc, auprc and sensitivity_at_95_specificity. #}
{% macro ranking_metrics(relation, truth, score, by=[]) %}
    select
        {% for column in by %}{{ column }}, {% endfor %}
        sum(events * (all_non_events - false_positives + non_events / 2))
            / nullif(max(all_events * all_non_events), 0) as auroc,
        {{ notemart.steady('sum', 'events * true_positives / (true_positives + false_positives)') }}
            / nullif(max(all_events), 0) as auprc,
        max(if(false_positives * 20 <= all_non_events, true_positives, 0))
            / nullif(max(all_events * sign(all_non_events)), 0) as sensitivity_at_95_specificity
    from ({{ notemart.score_steps(relation, truth, score, by) }})
    group by all
{% endmacro %}


{% macro auroc(relation, truth, score, by=[]) %}
    select {{ (by + ['auroc']) | join(', ') }} from ({{ notemart.ranking_metrics(relation, truth, score, by) }})
{% endmacro %}


{% macro auprc(relation, truth, score, by=[]) %}
    select {{ (by + ['auprc']) | join(', ') }} from ({{ notemart.ranking_metrics(relation, truth, score, by) }})
{% endmacro %}
