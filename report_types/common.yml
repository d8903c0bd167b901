# Words that every report type shares. In a phrase, (a|b|) is a, b or nothing, and a final * is any ending.
grades:
  none: [none, nil, negative, no evidence, resolved]
  absent: [absent, missing]
  present: [present, "yes", y, positive]
  normal: [normal, unremarkable, wnl, nl, nad, nml, preserved, maintained, intact, good, within normal (limits|range),
           (upper|high) (limit|limits|end|) (of|) normal, normally]
  abnormal: [abnormal, abnormally, impaired, poor, poorly, loss, lost]
  trace: [trace, trivial, triv, physiologic, physiological, minimal, whiff, tiny]
  mild: [mild, mildly, slight, slightly, minor]
  mild_moderate: [(mild|mildly) (to|/|) (moderate|moderately|mod)]
  moderate: [moderate, moderately, mod]
  moderate_severe: [(moderate|moderately|mod) (to|/|) (severe|severely|sev)]
  trace_mild: [(trace|trivial) (to|/|) mild]
  severe: [severe, severely, sev, critical, torrential, marked, markedly, massive, gross]
  increased: [increased, increase, incr, elevated, raised]
  decreased: [decreased, reduced, decrease, diminished]
  grade_1: [(grade|gr|gd|stage|type|g) (1|i|one|ia|1 a) (/ 3|/ 4|/ iv|)]
  grade_2: [(grade|gr|gd|stage|type|g) (2|ii|two) (/ 3|/ 4|/ iv|)]
  grade_3: [(grade|gr|gd|stage|type|g) (3|iii|three) (/ 3|/ 4|/ iv|)]
  grade_4: [(grade|gr|gd|stage|type|g) (4|iv|four)]
  not_seen:
    - (not|never|cannot) (be|) (well|clearly|adequately|optimally|definitely|) (seen|visuali*|imaged|identified|visible|demonstrated|found)
    - (poorly|suboptimally|inadequately|incompletely) (seen|visuali*|imaged)
    - (poor|suboptimal|limited) visuali*
    - (difficult|unable) to (see|visuali*|image)
    - [nws, obscured, nonvisuali*, non visuali*]
  not_assessed:
    - (not|cannot|can not|could not|unable to|difficult to) (be|) (fully|reliably|accurately|well|adequately|formally|) (assess*|evaluat*|interrogated|graded|determin*|measur*|performed|obtain*|quantif*|examined|done|recorded|calculated)
    - [indeterminate, indeterminant, n / a, borderline, inconclusive]

abbreviations: {as well as: and, along with: and, w / o: without, w /: with}

sides:
  left: [left, lt, l, left sided, lk]
  right: [right, rt, r, right sided, rk]
  both: [both, bilateral, bilaterally, bilat, b / l, either, neither, each, they, (left|right) (or|>|greater than|more than|worse than) (right|left)]
  left_right: [(left|l|lt) (.|) (and|&|/) (on|) (the|) (right|r|rt)]
  right_left: [(right|r|rt) (.|) (and|&|/) (on|) (the|) (left|l|lt)]
  opposite: [opposite, contralateral, other (kidney|side)]

# Each unit's spellings, with its size in the smallest unit of its kind.
units:
  length: {mm: 1, millimet*: 1, mms: 1, cm: 10, cms: 10, centimet*: 10}
  area: {(cm|centimet*) (2|^ 2|square|squared|sq): 100, (sq|sq .|square) (cm|centimet*): 100, cmsq: 100, sqcm: 100, mm (2|^ 2): 1}
  indexed_area:
    (cm|centimet*) (2|^ 2|sq|squared|) (/|per|) (m 2|m ^ 2|m sq|sq m|square met*|meter squared|metre squared): 1
    (sq|square) (cm|centimet*) (/|per) (m 2|sq m|square met*|meter squared): 1
  velocity: {(m|meters|metres) (/|per) (s|sec|second): 100, mps: 100, (cm|centimet*) (/|per) (s|sec|second): 1}
  pressure: {mmhg: 1, mm (of|) hg: 1, (mm|millimet*) (of|) mercury: 1, torr: 1}
  time: {ms: 1, msec: 1, msecs: 1, millisecond*: 1, s: 1000, sec: 1000}
  share: {"%": 1, percent: 1, per cent: 1, pct: 1}
  volume: {ml: 1, cc: 1}
  other: {(year|month|week|day|hour)*: 1, bpm: 1, kg: 1, g: 1, m 2: 1, ml / m 2: 1, g / m 2: 1, th: 1}
