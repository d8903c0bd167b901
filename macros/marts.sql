{# Every published mart. dbt needs the list before it has read the models. #}
{% macro marts() %}
    {{ return([
        'study_info', 'notices', 'attrition', 'text_summary', 'folds', 'predictions', 'model_fits', 'model_metrics',
        'fold_metrics', 'model_comparisons', 'confusion_matrices', 'curve_points', 'calibration_points',
        'net_benefit', 'kdigo_timeline', 'kdigo_stages', 'cluster_members', 'cluster_profiles', 'cluster_agreement',
        'cluster_stability', 'cluster_outcomes', 'cluster_labels', 'partition_accounts', 'cohort_members',
        'model_correlations', 'label_offenders', 'expectation_results', 'label_review_queue', 'label_review_rounds',
        'corrected_metrics', 'learning_curves', 'site_transfer', 'model_disagreements', 'token_importance',
        'case_explanations', 'top_terms', 'language_probes', 'ladder_steps', 'echo_reports', 'renal_reports',
        'extracted_values', 'extracted_mentions', 'extraction_disagreements', 'extraction_accuracy', 'utd_grades',
        'generated_reports', 'frozen_predictions', 'frozen_metrics', 'score_drift', 'runs',
    ]) }}
{% endmacro %}


{# A mart's YAML: its description, columns and grain. None while dbt is still parsing. #}
{% macro mart_node(mart) %}
    {{ return(graph.nodes['model.notemart.notemart__' ~ mart] if execute else none) }}
{% endmacro %}


{% macro literal(text) -%}
    '{{ text | trim | replace("'", "''") }}'
{%- endmacro %}


{# An aggregate of doubles in a fixed order. Parallel sums differ in the sixteenth digit, which can tip a rounding. #}
{% macro steady(aggregate, number) -%}
    {{ aggregate }}({{ number }} order by {{ number }})
{%- endmacro %}


{# Twelve decimals. Adding 0 turns -0 into 0. #}
{% macro published(number) -%}
    (round(({{ number }})::double, 12) + 0)
{%- endmacro %}


{% macro counted(count, noun) -%}
    (format('{:,}', ({{ count }})::bigint) || ' {{ noun }}' || if({{ count }} = 1, '', 's'))
{%- endmacro %}


{# A p-value keeps ten significant digits, however small it is. #}
{% macro published_p(number) -%}
    printf('%.9e', {{ number }})::double
{%- endmacro %}


{# The columns ci_low and ci_high. An interval always holds its estimate, and a null estimate has none. #}
{% macro interval(value, intervals) -%}
    if({{ value }} is null or {{ intervals }}.ci_low is null, null,
        least({{ value }}, {{ notemart.published(intervals ~ '.ci_low') }})) as ci_low,
    if({{ value }} is null or {{ intervals }}.ci_high is null, null,
        greatest({{ value }}, {{ notemart.published(intervals ~ '.ci_high') }})) as ci_high
{%- endmacro %}


{# A join condition under which nulls match. #}
{% macro same(left, right, columns) -%}
    {% for column in columns %}
    {{ left }}.{{ column }} is not distinct from {{ right }}.{{ column }} {{ 'and' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
