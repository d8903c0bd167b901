{# A query with one row for each group and distinct score: the counts when that score is the threshold.
   Rows without a truth or a finite score are left out, since DuckDB sorts NaN above every number. #}
{% macro score_steps(relation, truth, score, by=[], weight=none) %}
    {% set partition = 'partition by ' ~ by | join(', ') if by else '' %}
    {% set cast = '' if weight is none else '::double' %}
    select
        * replace (events{{ cast }} as events, non_events{{ cast }} as non_events),
        (sum(steps.events) over from_top){{ cast }} as true_positives,
        (sum(steps.non_events) over from_top){{ cast }} as false_positives,
        (sum(steps.events) over whole){{ cast }} as all_events,
        (sum(steps.non_events) over whole){{ cast }} as all_non_events
    from (
        select
            {% for column in by %}{{ column }}, {% endfor %}
            {{ score }} as threshold,
            {{ notemart.total(truth, weight) }} as events,
            {{ notemart.total('not (' ~ truth ~ ')', weight) }} as non_events
        from {{ relation }}
        where ({{ truth }}) is not null and isfinite({{ score }}) and {{ notemart.has_weight(weight) }}
        group by all
    ) as steps
    window
        from_top as ({{ partition }} order by threshold desc rows unbounded preceding),
        whole as ({{ partition }})
{% endmacro %}


{# A query with one row for each group: auroc, auprc and sensitivity_at_95_specificity. #}
{% macro ranking_metrics(relation, truth, score, by=[], weight=none) %}
    select
        {% for column in by %}{{ column }}, {% endfor %}
        {{ notemart.steady('sum', 'events * (all_non_events - false_positives + non_events / 2)') }}
            filter (where events > 0) / nullif(max(all_events * all_non_events), 0) as auroc,
        {{ notemart.steady('sum', 'events * true_positives / (true_positives + false_positives)') }}
            filter (where events > 0) / nullif(max(all_events), 0) as auprc,
        -- A specificity of exactly 95% counts, however the weights were rounded.
        max(if(false_positives * 20 <= all_non_events * (1 + 1e-12), true_positives, 0))
            / nullif(max(all_events * sign(all_non_events)), 0) as sensitivity_at_95_specificity
    from ({{ notemart.score_steps(relation, truth, score, by, weight) }})
    group by all
{% endmacro %}


{% macro auroc(relation, truth, score, by=[], weight=none) %}
    select {{ (by + ['auroc']) | join(', ') }} from ({{ notemart.ranking_metrics(relation, truth, score, by, weight) }})
{% endmacro %}


{% macro auprc(relation, truth, score, by=[], weight=none) %}
    select {{ (by + ['auprc']) | join(', ') }} from ({{ notemart.ranking_metrics(relation, truth, score, by, weight) }})
{% endmacro %}
