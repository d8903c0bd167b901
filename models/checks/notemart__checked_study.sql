{% set failures %}(from {{ ref('notemart__task_failures') }} union all from {{ ref('notemart__label_failures') }}){% endset %}

{{ notemart.gated(ref('notemart__checked_inputs'), failures) }}
