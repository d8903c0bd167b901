{# Notice: A model that was frozen when models read notes as stored is now given their plain text.
   Why:    If it learnt from notes with markup, its scores differ from those that were validated.
   Remedy: Freeze a new model, or set `as_stored` on the text field. #}
{% macro notice_frozen_on_markup() %}
    with engines as (select * from {{ ref('notemart__study_frozen_engines') }}),

    needs as (select * from {{ ref('notemart__study_needs') }}),

    document_parts as not materialized (select * from {{ ref('notemart__document_parts') }})

    select distinct
        'frozen' as subject,
        engines.model as about,
        format(
            '{} was frozen when models read markup, and now reads the plain text of the field {}, so its scores may '
            || 'differ. Freeze a new model, or set as_stored on the field.',
            engines.model, needs.need
        ) as message
    from engines
    inner join needs on needs.part = 'frozen model' and engines.model = needs.name and needs.kind = 'text'
    semi join document_parts on needs.need = document_parts.field and document_parts.plain_hash is not null
    where engines.engine = 'markup'
{% endmacro %}
