{# What turns a reading into µmol/L or mL; null for an unknown unit. #}
{% macro unit_factor(name, unit) -%}
    case concat({{ name }}, ':', translate(lower({{ unit }}), 'µμ ', 'uu'))
        when 'creatinine:mg/dl' then 88.4
        when 'creatinine:mg/l' then 8.84
        when 'creatinine:umol/l' then 1
        when 'creatinine:micromol/l' then 1
        when 'creatinine:mmol/l' then 1000
        when 'urine_output:ml' then 1
        when 'urine_output:cc' then 1
        when 'urine_output:l' then 1000
        else if({{ name }} = 'dialysis', 1, null)
    end
{%- endmacro %}


{# Why a reading cannot be staged; null if it can. #}
{% macro unusable_because(readings) -%}
    case
        when {{ readings }}.name not in ('creatinine', 'urine_output', 'dialysis')
            then 'not creatinine, urine_output or dialysis'
        when {{ readings }}.value is null then 'no value'
        when {{ readings }}.value < 0 or ({{ readings }}.value = 0 and {{ readings }}.name = 'creatinine')
            then 'an impossible value'
    end
{%- endmacro %}
