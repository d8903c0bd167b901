{# Fault:  A class is rarer than the limit.
   Why:    Its labels may have been lost in the export.
   Remedy: Check the export, or lower the limit. #}
{# Great Expectations measures it, in the model `validations`. #}
{% macro check_min_prevalence() %}
    {{ notemart.beyond_limit('min_prevalence', 'a class is too rare: {}. Check that its labels were exported.') }}
{% endmacro %}
