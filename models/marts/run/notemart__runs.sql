{% set inputs = ['cases', 'case_attributes', 'notes', 'codes', 'labels', 'measurements', 'reference_values', 'label_corrections'] %}

with inputs as (
    {% for name in inputs %}
    -- A sum of the rows' hashes does not depend on their order.
    select '{{ name }}' as name, count(*) as row_count, md5(coalesce(sum(md5_number_lower(one::varchar)), 0)::varchar) as fingerprint
    from (select columns(lambda c: c not like '\_%' escape '\') from {{ ref('notemart__' ~ name) }}) as one  -- noqa
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

listed as (
    select json_group_object(name, { 'rows': row_count, 'fingerprint': fingerprint })::varchar as inputs
    from (select * from inputs order by name)
)

select
    md5(study.public_settings || study.versions || listed.inputs) as run_id,
    study.study,
    study.notemart_version,
    study.versions,
    study.public_settings as settings,
    listed.inputs
from {{ ref('notemart__study') }} as study
cross join listed
