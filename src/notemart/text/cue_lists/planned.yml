# It is yet to be done. A disease cannot be planned, so "repair of the hernia is planned" leaves the hernia affirmed.

- before: [plan, plan for, plans for, plan on, plan is, plan is for, planning, planning for, planning on, planned,
    planned for, scheduled, scheduled for, booked for, listed for, waitlisted for, wait listed for, waiting list for,
    waitlist for, awaiting, awaits, await, waiting for, pending, upcoming, forthcoming, future, eventual, anticipated,
    anticipate, anticipating, anticipation of, proposed, intended, due for, slated for, date for, set up for,
    posted for]
  of_conditions: false
  example: She is scheduled for [cholecystectomy] for {gallstones}.
- before: [will <undergo>, would <undergo>, shall <undergo>, should <undergo>, <may> need, <may> require, <may> undergo,
    <may> benefit from, will be <undergo>, "'ll <undergo>", <be> to <undergo>, <be> going to <undergo>,
    about to <undergo>, due to <undergo>, yet to <undergo>, plan to <undergo>, plans to <undergo>, plan is to <undergo>,
    planning to <undergo>, planned to <undergo>, scheduled to <undergo>, expected to <undergo>, intend to <undergo>,
    intends to <undergo>, hope to <undergo>, hopes to <undergo>, hoping to <undergo>, wants to <undergo>,
    wishes to <undergo>, wished to <undergo>, recommend that <subject> <undergo>, recommended that <subject> <undergo>,
    like to <undergo>, agreed to <undergo>, agrees to <undergo>, likely to <undergo>, need to <undergo>,
    needs to <undergo>, needs, will be started on, will return for]
  of_conditions: false
  example: He will need [dialysis].
- before: [candidate for, candidacy for, eligible for, eligibility for, suitable for, suitability for, ready for,
    readiness for, accepted for, approved for, authorization for, authorisation for, consented for, consent for,
    preparation for, preparing for, workup for, work up for, worked up for, evaluation for, evaluated for,
    assessment for, assessed for, clearance for, cleared for, timing of, bridge to, next step is, next stage is,
    <not> yet had, was advised, was offered, were offered, been offered, <not> yet undergone]
  of_conditions: false
  example: He is a candidate for [transplantation].
- before: [consider, considering, considered for, consideration of, consideration for, contemplating, recommend,
    recommends, recommended, recommending, advise, advised, suggest, offered, propose, option of, thinking about,
    thinking of, options include, interested in, discussed, discuss, discussion of, discussion about,
    discussion regarding, benefits of, schedule, defer, postpone]
  of_conditions: false
  example: We recommend [colonoscopy].
- before: [pre]
  scope: word
  example: A pre-[transplant] visit.
- before: [ahead of, in advance of]
  scope: phrase
  of_conditions: false
  example: Seen ahead of her [hysterectomy].

- after: [<arranged>, <be> discussed, under consideration, <be> expected, <be> an option, <be> the next step,
    <be> indicated, will be <performed>, will be needed, will be required, will be necessary, would be needed,
    would be required, <may> be needed, <may> be required, <may> be necessary, should be <performed>, to be <performed>,
    to be <arranged>, will follow, to follow, will take place, <be> tomorrow]
  ends_phrase: true
  of_conditions: false
  example: "[Repair] of the {hernia} is planned."
- after: [<be> <arranged>, <be> considered, to take place, would, would <undergo>]
  of_conditions: false
  example: "[Surgery] was offered twice."
- after: [<arranged> for (the) <date>, <arranged> for <number>, set for <date>, set for <number>]
  of_conditions: false
  example: "[Angioplasty] is scheduled for Monday."
- after: [tomorrow, next week, next month, next year, next <season>, next <month>, in the future, in the near future,
    later this year, later this month, later this week, candidate, candidacy, planning, waitlist, wait list,
    waiting list, when <subject> is, once <subject> is]
  scope: phrase
  of_conditions: false
  example: "[Angiography] tomorrow."
- headings: [planned <operation>, proposed <operation>, scheduled <operation>, intended <operation>,
    <operation> planned, <operation> proposed]
  example: "Planned procedure:\n[Appendectomy]"

- pseudo: [as planned, as scheduled, as discussed, as recommended, as advised, "plan :", plan of care, care plan,
    treatment plan, action plan]
  example: "Plan: {insulin} as before."
- pseudo: [underwent (<determiner>) <arranged>, had (<determiner>) <arranged>, after (<determiner>) <arranged>,
    following (<determiner>) <arranged>, completed (<determiner>) <arranged>, received (<determiner>) <arranged>]
  example: She underwent a planned {cesarean}.
- unless_before: [post, history of, h/o, prior, previous, existing, continue, continuing, stop, stopping, discontinue,
    hold, holding, wean, increase, increasing, decrease, reduce, <aspect> of]
  scope: phrase
  example: Planned removal of the {stent}.
- unless_after: [was <performed>, were <performed>, <have> been <performed>]
  example: The planned {biopsy} was performed.
- unless_after: [<comma> it <be> <performed>, and (it) <be> <performed>, but (it) <be> <performed>,
    which <be> <performed>, and <performed> <preposition>, went ahead, did undergo]
  scope: sentence
  example: The {bypass} was postponed, and was carried out in June.
