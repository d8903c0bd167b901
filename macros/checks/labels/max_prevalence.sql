{# Fault:  A class is commoner than the limit.
   Why:    The export may hold only the positive cases.
   Remedy: Check the export, or raise the limit. #}
{# Great Expectations measures it, in the model `validations`. #}
{% macro check_max_prevalence() %}
    {{ notemart.beyond_limit(
        'max_prevalence', 'a class is too common: {}. Check that the negatives were exported.'
    ) }}
{% endmacro %}
