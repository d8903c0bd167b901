with needs as (select * from {{ ref('notemart__study_needs') }}),

fields as (select * from {{ ref('notemart__study_fields') }}),

documents as (select * from {{ ref('notemart__documents') }}),

document_parts as (select * from {{ ref('notemart__document_parts') }}),

code_matches as (select * from {{ ref('notemart__code_matches') }}),

case_measurements as (select * from {{ ref('notemart__case_measurements') }}),

case_codes as (select * from {{ ref('notemart__case_codes') }}),

attributes as (select * from {{ ref('notemart__case_attributes') }}),

rules as (select * from {{ ref('notemart__study_rules') }}),

members as (select * from {{ ref('notemart__code_set_members') }}),

label_codes as (select * from {{ ref('notemart__label_codes') }}),

mentions as not materialized (select * from {{ ref('notemart__rule_mentions') }}),

tasks as (select * from {{ ref('notemart__study_tasks') }}),

value_gaps as (select * from {{ ref('notemart__value_gaps') }}),

-- The rules that find some of the very words from which a phenotype takes its label.
label_readers as (
    select distinct
        tasks.task,
        others.rule
    from tasks
    inner join mentions on tasks.label_rule = mentions.rule and tasks.purpose = 'phenotype' and mentions.counts
    inner join mentions as others
        on
            {{ notemart.same('mentions', 'others', ['case_id', 'note_id', 'code']) }}
            and coalesce(mentions.span_start < others.span_end and mentions.span_end > others.span_start, true)
),

undated as (
    select
        field,
        timeframe,
        count(*) as parts
    from document_parts
    where left_out = 'undated'
    group by all
),

undecided as (
    select
        rule,
        timeframe,
        count(*) as cases
    from code_matches
    where is_undecided
    group by all
),

given_inputs as (
    select distinct 'measurements' as name from case_measurements
    where case_id is not null
    union all
    select distinct 'codes' as name from case_codes
    where case_id is not null
),

gaps as (
    select
        needs.*,
        1 as priority,
        format(
            'the text field {} has {} that cannot be placed before index_at. Give dates and index_at, '
            || 'or set known_beforehand on the field if it is always known by then',
            undated.field, {{ notemart.counted('undated.parts', 'row') }}
        ) as reason
    from needs
    inner join undated on needs.kind = 'text' and needs.need = undated.field and needs.timeframe = undated.timeframe

    union all

    select
        needs.*,
        2 as priority,
        format('no case has {} in the field {}', needs.kind, needs.need)
        || case
            when fields.purpose = 'outcome' then ' after index_at, which is all that a prediction''s label reads'
            when fields.predict_at != 0 then ' by ' || fields.moment
            else ''
        end as reason
    from needs
    left join fields on needs.need = fields.field and needs.timeframe = fields.timeframe
    anti join documents
        on
            needs.need = documents.field and needs.timeframe = documents.timeframe
            and (needs.kind = 'text' or documents.codes is not null)
    where needs.kind in ('text', 'codes')

    union all

    select
        needs.*,
        3 as priority,
        'cases has no values in a column ' || needs.need as reason
    from needs
    anti join attributes on needs.need = attributes.name
    where needs.kind = 'attribute'

    union all

    select
        needs.*,
        4 as priority,
        'no case has ' || needs.need as reason
    from needs
    anti join given_inputs on needs.need = given_inputs.name
    where needs.kind = 'input'

    union all

    select
        needs.*,
        5 as priority,
        format(
            'the rule {} needs dates that {} lack. Give coded_at and index_at. Or set undated_counts if they lie '
            || 'in its window, and known_beforehand if they are always known by index_at',
            undecided.rule, {{ notemart.counted('undecided.cases', 'case') }}
        ) as reason
    from needs
    inner join undecided
        on needs.kind = 'rule' and needs.need = undecided.rule and needs.timeframe = undecided.timeframe

    union all

    select
        needs.*,
        6 as priority,
        format('the rule {} reads codes that define the label', needs.need) as reason
    from needs
    inner join rules on needs.part = 'model' and needs.kind = 'rule' and needs.need = rules.rule
    inner join members on list_contains(rules.code_sets, members.code_set)
    inner join label_codes
        on
            needs.task = label_codes.task
            and members.code_system = label_codes.code_system and members.code = label_codes.code

    union all

    select
        needs.*,
        7 as priority,
        format('the rule {} reads terms that define the label', needs.need) as reason
    from needs
    inner join label_readers on needs.task = label_readers.task and needs.need = label_readers.rule
    where needs.part = 'model' and needs.kind = 'rule'

    union all by name

    select * replace (10 + priority as priority) from value_gaps
)

select
    part,
    name,
    task,
    first(reason order by priority, reason) as reason
from gaps
group by all
