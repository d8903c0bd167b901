with models as (
    select
        study_models.*,
        tasks.purpose,
        tasks.kind
    from {{ ref('notemart__study_models') }} as study_models
    inner join {{ ref('notemart__study_tasks') }} as tasks on study_models.task = tasks.task
),

labelled as (
    select * from {{ ref('notemart__task_labels') }}
    where label is not null
),

undated as (
    select
        field,
        purpose,
        count(*) as parts
    from {{ ref('notemart__document_parts') }}
    where left_out = 'undated'
    group by all
),

class_sizes as (
    select
        task,
        label,
        count(distinct patient_id) as patients
    from labelled
    group by all
),

sizes as (
    select
        task,
        count(*) as classes,
        count(*) filter (where patients > 1) as repeated_classes
    from class_sizes
    group by all
),

patients as (
    select
        task,
        count(distinct patient_id) as patients
    from labelled
    group by all
),

-- What the study asks for and the data lacks: an error, unless the study is partial.
gaps as (
    select
        models.task,
        models.model,
        1 as priority,
        'no case in its population has a label' as reason
    from models
    anti join labelled on models.task = labelled.task

    union all

    select
        models.task,
        models.model,
        2 as priority,
        format(
            'the text field {} has {} that cannot be placed before index_at. Give dates and index_at, '
            || 'or set known_beforehand on the field if it is always known by then',
            undated.field,
            {{ notemart.counted('undated.parts', 'row') }}
        ) as reason
    from models
    inner join undated on models.purpose = undated.purpose and list_contains(models.fields, undated.field)

    union all

    select
        needs.task,
        needs.model,
        3 as priority,
        'no case has text in the field ' || needs.field as reason
    from (select
        task,
        model,
        purpose,
        unnest(fields) as field
    from models) as needs
    anti join
        {{ ref('notemart__documents') }} as documents
        on needs.field = documents.field and needs.purpose = documents.purpose

    union all

    select
        needs.task,
        needs.model,
        4 as priority,
        'cases has no values in a column ' || needs.name as reason
    from (select
        task,
        model,
        unnest(attributes) as name
    from models) as needs
    anti join {{ ref('notemart__case_attributes') }} as attributes on needs.name = attributes.name
),

first_gaps as (
    select
        task,
        model,
        first(reason order by priority, reason) as reason
    from gaps
    group by all
)

select
    models.task,
    models.model,
    first_gaps.reason is not null as lacks_data,
    case
        when first_gaps.reason is not null then first_gaps.reason
        when patients.patients < study.fold_count then 'there are fewer labelled patients than folds'
        when models.learns and if(models.kind = 'continuous', sizes.classes, sizes.repeated_classes) < 2
            then 'too few events to learn from: two different labels need two patients each'
    end as skip_reason
from models
cross join {{ ref('notemart__study') }} as study
left join first_gaps on models.task = first_gaps.task and models.model = first_gaps.model
left join sizes on models.task = sizes.task
left join patients on models.task = patients.task
