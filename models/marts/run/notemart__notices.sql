-- Each notice has a file in macros/notices. It gives a subject and a message, and can give the `task` that it concerns
-- and the names that it is `about`. The report never shows the message: it shows the file's own "Notice" and "Why".
{% set names = [
    'missed_targets',
    'not_the_population',
    'only_the_sample',
    'too_few_cases',
    'edited_rules',
    'next_review_step',
    'unjudged_rules',
    'unused_verdicts',
    'implied_cases',
    'no_patient_ids',
    'identical_urine_rows',
    'disputed_labels',
    'no_review_queue',
    'held_back_verdicts',
    'changed_rule_engines',
    'frozen_on_markup',
    'not_english',
    'no_follow_up',
    'lost_to_follow_up',
    'untimed_outcomes',
    'assumed_follow_up',
    'outcomes_after_follow_up',
    'outcomes_just_after_stays',
    'ends_before_index',
    'unmatched_losses',
    'unordered_cases',
    'verdicts_outside_window',
    'window_beyond_staging',
    'masked_terms',
    'unknown_overlap',
    'skipped_parts',
    'missing_scores',
    'left_out_of_temporal',
    'pooled_sites',
    'rows_without_cases',
    'unusable_measurements',
    'units_kept_apart',
    'absent_values',
    'unmatched_code_sets',
    'lists_as_phrases',
    'unexplained_clusters',
    'random_language_head',
    'invalid_answers',
    'unknown_reference_fields',
    'set_aside_values',
    'no_reports',
    'unread_values',
] %}

with notices as (
    {% for name in names %}
        select '{{ name }}' as notice, * from ({{ notemart['notice_' ~ name]() }})
        {{ 'union all by name' if not loop.last }}
    {% endfor %}
)

select
    subject,
    message,
    notice,
    task::varchar as task,
    about::varchar as about
from notices
