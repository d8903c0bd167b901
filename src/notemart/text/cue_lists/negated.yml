# The patient does not have it. In an example, [square brackets] mark what is asserted and {braces} what is not.

- before: ["no", without, with out, w/o, neither, nor, nil, none of, nothing, sans, zero, ø]
  example: No rash, [cough] or [edema], but some {nausea}. None of the nodes contains [tumor].
# These are whole statements, so only an "or" makes a list of them.
- before: [no (known) (drug) allergies, no pmh, no pmhx, no ... medical history, without ... medical history,
    no (acute) distress, no apparent distress, without difficulty, without incident, without ... contrast,
    without complication, without complications]
  scope: alternatives
  ends_phrase: true
  example: No allergies, {asthma}. No acute distress, [pallor] or [cyanosis].
- before: [deny, denies, denied, denying, <not> admit to, <not> endorse]
  example: She denies [chills] and complains of {headache}.
- before: [<not>, <not> due to, <not> secondary to, <not> caused by]
  scope: alternatives
  example: She is not [jaundiced], {tachycardic} at rest.
- before: [<not> <have>, <not> <shows>, <not> associated with, <not> accompanied by, <not> complicated by,
    <not> positive for, <not> report, <not> describe, <not> experience, <not> experienced, <not> notice, <not> noticed,
    <not> complain of, <not> see, <not> find, <not> identify, <not> detect, <not> appreciate]
  example: He does not have [asthma], [gout] and [angina].
- before: [at no point, at no time, at no stage, on no occasion, nowhere]
  scope: clause
  example: At no time was she [hypotensive].
- before: [(<be>) <negative> for, unremarkable for, unrevealing for, free of, free from, clear of, devoid of,
    absence of, lack of, lacks, lacked, lacking, uninvolved by, unaccompanied by, unassociated with]
  example: The margins are free of [carcinoma].
- before: [fail to, fails to, failed to, unable to elicit, unable to appreciate, unable to palpate, unable to detect,
    unable to identify]
  example: The scan failed to show a [fracture].
- before: [none <shows>, <not> ... <evidence> that <subject>, no <evidence> that (the) <subject>,
    no <evidence> to <shows> that <subject>, denies that <subject>, denied that <subject>]
  example: There is no evidence that she has [dysplasia].
- before: [rules out, ruled out, ruling out, after excluding, having excluded, after exclusion of, <be> ruled out for,
    <have> ruled out for, excludes, excluded, disproved, disproves, disproving, refuted, refutes]
  example: The angiogram ruled out [dissection].
- before: [rather than, instead of, in lieu of, in place of, as opposed to]
  scope: alternatives
  example: This is {scarring} rather than [pneumonia].
- before: [declined, declines, refused, refuses, avoided, precluded, precludes, ineligible for, unsuitable for,
    turned down for, contraindication to, contraindications to, decided against, opted against, too ... for]
  of_conditions: false
  example: He declined [surgery] for his {hernia}.
- before: [non]
  scope: word
  example: A non-[smoker] with {gout}.
- before: ["(-)", "(−)"]
  starts_phrase: true
  scope: phrase
  example: (-) [fever], (+) {cough}
- before: ["-", "−"]
  only_after: ["+"]
  starts_phrase: true
  scope: phrase
  example: +{nausea}, -[vomiting]
- before: [absent, "[]", "()", ☐, □]
  scope: phrase
  example: Absent [reflexes], {tremor}.
- before: [<negative>]
  starts_phrase: true
  scope: phrase
  example: Soft abdomen, negative [guarding].
- before: [erroneous <evidence> of, incorrect <evidence> of, mistaken <evidence> of, <wrongly> <recorded>,
    misdiagnosed as, misdiagnosed with, mislabeled as, mislabelled as, miscoded as]
  scope: clause
  example: He was wrongly coded as having [epilepsy].

- after: [<not> (<be>) <observed>, <be> absent, <be> lacking, <be> <negative>, <participle> as <negative>,
    came back <negative>, returned <negative>, <be> denied, <not> occur, <not> develop, never occurred, never developed]
  ends_phrase: true
  example: "[Rash], [fever] and [jaundice] were not observed."
- after: [<be> unremarkable, <be> unrevealing, <be> normal, returned <negative>, yielded <negative>]
  only_after: [<test> for]
  example: The workup for [infection] was unrevealing.
- after: [<be> ruled out, <be> excluded, <be> disproved, <be> disproven, <be> refuted]
  example: "[Embolism] has been ruled out."
- after: [ruled out, excluded, absent, denied]
  ends_phrase: true
  example: "{Chest pain}, [infarction] ruled out."
- after: [<not> (<be>) <performed>, <not> (<be>) needed, <not> (<be>) required, <not> necessary, <not> indicated,
    <not> possible, <not> feasible, <not> an option, <not> (<be>) offered, <not> (<be>) recommended, <not> go ahead,
    <not> happen, never happened, <not> take place, never took place, <be> declined, refused, cancelled, canceled,
    abandoned, aborted, called off, contraindicated, withheld, avoided]
  ends_phrase: true
  of_conditions: false
  example: "[Biopsy] of the {mass} was not performed."
- after: [<negative>, <test> (<be>) <negative>, <test> came back <negative>, <test> returned <negative>,
    <test> (<be>) normal, <test> (<be>) unremarkable, <test> <separator> <negative>, <test> <not> detected]
  scope: alternatives
  example: The [influenza] swab came back negative.
- after: ["no", none, nil]
  scope: phrase
  ends_phrase: true
  example: "[Edema]   no"
- after: [free, naive, naïve]
  scope: word
  ends_phrase: true
  example: She is [pain]-free.
- after: [<separator> <no_answer>, <separator> <not> <observed>, "(-)", "(−)", "yes [] no [x]", "[] yes [x] no",
    yes ☐ no ☒, ☐ yes ☒ no]
  ends_phrase: true
  example: "[Stroke]: no"
- after: [<recorded> <wrongly>, <be> an error, <be> a mistake, <be> a typo, <be> (a) false positive, <be> incorrect,
    <be> erroneous, <be> inaccurate, <be> retracted]
  scope: sentence
  ends_phrase: true
  example: "[Epilepsy] was a mistake."
- after: [in error, by mistake]
  only_after: [<recorded>, list, lists, entry, diagnosis, note, letter, chart, record]
  scope: sentence
  example: "[Epilepsy] was put on the list in error. She took {insulin} in error."

- after: [<be> copied from another, <be> pasted from another]
  scope: sentence
  example: "[Lupus] was copied from another chart."
- headings: [negatives]
  example: "Pertinent negatives:\n[Fever]"

- pseudo: [with and without, with or without, with / without, <not> without, not only, not just, not necessarily,
    whether or not, or not, not limited to, no doubt, without doubt, no question, without question, no one, no matter,
    if not, no more than, no less than, not more than, not less than, not to mention, not otherwise specified,
    not elsewhere classified, gram negative, triple negative, false negative, not uncommon, not unusual, not surprising,
    not new, no different, not different, not seen by, not seen since]
  example: There is no doubt about the {fracture}.

# These take for granted what follows them.
- unless_before: [<possessive>, <aspect> of, <aspect> in, <aspect> from, <aspect> to, <aspect> for]
  scope: phrase
  example: No change in {vision} or [diplopia].
- unless_before: [<aspect> of <definite>, <aspect> in <definite>, improvement in, improvement of, relief of,
    relief from]
  scope: alternatives
  example: No change in the {effusion} or {atelectasis}.
- unless_before: [<participle> the]
  scope: phrase
  of_conditions: true
  example: Rest has not eased the {pain}.
- unless_before: [<not> (<be>) <presupposing>, nothing (<have>) <presupposing>, failed to <presupposing>,
    fails to <presupposing>]
  scope: until_verb
  example: She did not tolerate {metformin}.
- unless_after: [exacerbation, exacerbations, flare, flares, flare up, flare ups, complications, medication,
    medications, meds, treatment, progression, related]
  scope: word
  example: No recent {asthma} exacerbations.
