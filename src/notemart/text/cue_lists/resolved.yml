# The patient had it, and has it no more.

- before: [resolution of, disappearance of, cessation of, clearance of, clearing of, eradication of, recovered from,
    cured of, complete regression of, complete relief of, complete remission of]
  example: There is complete resolution of the [effusion].
- before: [resolved, healed, cured]
  scope: phrase
  example: Resolved [pneumonia], {emphysema}.
- before: [no longer, no more, no further, without further, without any further, <not> ... any further,
    <not> ... any more, <not> <have> (any) further, <not> <have> another, denies (any) further, no recurrence of,
    without recurrence of, no (<evidence> of) recurrence of, no return of, no relapse of]
  example: No further [seizures] since {surgery}.

- after: [<gone>, no longer <observed>, <not> recur, <not> recurred, <not> returned]
  ends_phrase: true
  example: "The [nausea] and [vomiting] have resolved, but the {pain} has not."
- after: [<be> <gone>, <have> <gone>, <gone> <number>]
  example: Her [rash] has resolved completely.

- after: [stopped, completely relieved, completely regressed, regressed completely]
  ends_phrase: true
  of_conditions: true
  example: The [bleeding] stopped.

- pseudo: [<not> stopped, <not> (<be>) <gone>, <partly> <gone>, <partly> (complete) resolution, no resolution,
    without resolution, until ... <gone>, once ... <gone>, until ... <auxiliary> <gone>, once ... <auxiliary> <gone>,
    to ensure resolution, to confirm resolution, to document resolution, clearance of ... for]
  example: The {effusion} has partially resolved.
