{% set inputs = [
    'cases', 'case_attributes', 'notes', 'codes', 'labels', 'measurements', 'reference_values', 'label_corrections'
] %}

with study as (select * from {{ ref('notemart__study') }}),

-- A sum of the rows' hashes does not depend on their order.
inputs as (
    {% for name in inputs %}
        {% if not loop.first %}union all{% endif %}
        select
            '{{ name }}' as name,
            count(*) as row_count,
            md5(coalesce(sum(md5_number_lower(input_row::varchar)), 0)::varchar) as fingerprint
        from (
            select columns(lambda name: name[1] != '_' and name != 'trimmed_text')
            from {{ ref('notemart__' ~ name) }}
        ) as input_row
    {% endfor %}
),

listed as (
    select
        to_json(map(
            list(name order by name), list({ 'rows': row_count, 'fingerprint': fingerprint } order by name)
        ))::varchar as inputs
    from inputs
)

select
    md5(study.public_settings || study.versions || listed.inputs) as run_id,
    study.study,
    study.notemart_version,
    study.versions,
    study.public_settings as settings,
    listed.inputs
from study
cross join listed
