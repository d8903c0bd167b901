{# Notice: A model reads every measurement, and one of them is in units that cannot be converted to each other.
   Why:    Each unit is then a predictor of its own, and is not read if too few patients have it.
   Remedy: Correct the units in the input, or name the one to read under the feature's `units`. #}
{% macro notice_units_kept_apart() %}
    with conversions as (select * from {{ ref('notemart__unit_conversions') }}),

    needs as (select * from {{ ref('notemart__study_value_needs') }}),

    value_names as (select * from {{ ref('notemart__value_names') }}),

    spellings as (select name_key, min(name) as name from value_names group by name_key),

    split_names as (
        select distinct
            name_key,
            {{ notemart.unit_in_words('unit') }} as unit
        from conversions
        where
            not is_copy
            and window_key in (select window_key from needs where name_key is null)
            and (window_key, name_key) not in (
                select (window_key, name_key) from needs where part = 'model' and unit is not null
            )
        qualify count(distinct conversions.unit) over (partition by window_key, name_key) > 1
    )

    select
        'measurements' as subject,
        format(
            '{} is given in {}, which cannot be converted to one unit. Each is a predictor of its own, '
            || 'if enough patients have it.',
            name, {{ notemart.listed('unit') }}
        ) as message
    from split_names
    inner join spellings using (name_key)
    group by name
{% endmacro %}
