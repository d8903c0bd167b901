-- Code rules match the source codes. OMOP's vocabulary ids, such as ICD10CM and ICD9Proc, are notemart's systems.
with occurrences as (
    select
        person_id,
        condition_source_concept_id as concept_id,
        condition_start_date as coded_at
    from {{ source('omop', 'condition_occurrence') }}
    union all
    select
        person_id,
        procedure_source_concept_id as concept_id,
        procedure_date as coded_at
    from {{ source('omop', 'procedure_occurrence') }}
)

select
    occurrences.person_id as patient_id,
    concept.vocabulary_id as code_system,
    concept.concept_code as code,
    concept.concept_name as description,
    occurrences.coded_at
from occurrences
inner join {{ source('omop', 'concept') }} as concept on occurrences.concept_id = concept.concept_id
