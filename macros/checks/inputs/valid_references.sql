{# Fault:  A reference value is not a number or a class of its field, or a note has two for one field.
   Why:    A correct extraction would be scored as a mistake.
   Remedy: Give one value for each note and field, with numbers in the field's unit and without the unit. #}
{% macro check_valid_references() %}
    with given_values as (select * from {{ ref('notemart__given_values') }}),

    invalid as (
        select * from given_values
        qualify not is_valid or count(*) over (partition by note_id, field) > 1
    )

    select
        'valid_references' as check_name,
        _file as subject,
        count(*) as n,
        format(
            '{}, column value: {}: not a single number or class of the field {}. '
            || 'Give numbers in its unit, without the unit.',
            _file, {{ notemart.counted('count(*)', 'row') }}, field
        ) as message
    from invalid
    group by _file, field
{% endmacro %}
