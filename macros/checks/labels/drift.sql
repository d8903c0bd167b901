{# Fault:  The labels of a site, a slice or a year differ from those of the other cases.
   Why:    A model could learn where or when a case was seen, in place of the outcome.
   Remedy: Check how the labels were collected there. #}
{# Great Expectations measures it, in the model `validations`. #}
{% macro check_drift() %}
    {{ notemart.beyond_limit(
        'drift', 'labels differ from the other cases for {}. Check how they were collected there.'
    ) }}
{% endmacro %}
