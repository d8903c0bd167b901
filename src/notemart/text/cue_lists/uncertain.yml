# It may or may not be so. What is "likely" or "probable" is taken as affirmed.

- before: [possible, possibly, poss, possibility of, potential, potentially, questionable, questionably, question of,
    question, query, queried, suspected, suspect, suspects, suspicion of, suspicion for, suspicious for, suspicious of,
    concern for, concerns for, concern of, concerning for, concerned for, concerned about, worrisome for, equivocal,
    equivocal for, indeterminate for, inconclusive for, perhaps, maybe, doubtful, unconfirmed, suggestive of,
    suggestion of, suggests, suggesting, provisional diagnosis of, tentative diagnosis of, preliminary diagnosis of,
    presumptive diagnosis of]
  scope: alternatives
  example: Possible [pneumonia] or [atelectasis], and {cardiomegaly}.
- before: ["?"]
  scope: alternatives
  example: "{Cough} ?[pneumonia]"
- before: [<may> be, <may> have, <may> have had, <may> represent, <may> reflect, <may> indicate, <may> suggest,
    <can> mimic, mimicking, <may> be due to, <may> be related to, <may> be secondary to, <may> be caused by,
    possibly due to, possibly related to, possibly secondary to, suspected to, suspected of]
  scope: alternatives
  example: The {opacity} may represent [pneumonia].
- before: [rule out, r/o, role out, to exclude, exclude, <not> rule out, <not> exclude, unable to rule out,
    unable to exclude, <not> excluding, evaluate for, eval for, assess for, check for, checked for, look for,
    looking for, to look for, investigate for, investigated for, worked up for]
  example: Admitted with {chest pain} to rule out [infarction].
- before: [unlikely, unlikely to, less likely, least likely, doubt, <not> likely, low suspicion for, low suspicion of,
    low ... probability of, low ... probability for, low likelihood of, low concern for, argues against, argue against,
    speaks against, <not> convincing for, <not> typical of, <not> typical for, atypical for]
  example: Unlikely to be [sepsis].
- before: [whether, unclear if, unsure if, uncertain if, unknown if, <not> sure if, <not> clear if, <not> known if,
    <not> know if, <not> certain if, wonder if, wonders if, wondering if, to see if, to determine if, suspect that,
    suspected that, possible that, possibility that, concern that, concerned that, worried that, suspicion that,
    unlikely that, doubt that, <not> think, <not> believe, <not> feel that, <not> feel this, <not> feel <subject>,
    <not> convinced, <not> look like, <not> sound like, <not> seem like]
  scope: clause
  example: It is unclear if he had a [seizure].
- before: [differential, differentials, differential diagnosis, differential diagnoses, ddx, diff dx,
    considerations include, possibilities include]
  headings: [differential, differentials, ddx]
  scope: clause
  example: The differential includes [lymphoma] and [sarcoidosis].
- before: [consider, considering, consideration of, considered]
  of_conditions: true
  example: Consider [endocarditis].
- before: [vs, versus]
  after: [vs, versus]
  scope: phrase
  example: "[Atelectasis] vs [pneumonia]."

- after: [<not> (<be>) ruled out, <not> (<be>) excluded, <be> ruled in or out, to be ruled out, to be excluded,
    difficult to exclude, <may> be present]
  example: "[Fracture] cannot be excluded."
- after: [possible, a possibility, suspected, questionable, questioned, queried, uncertain, unconfirmed, equivocal,
    doubtful, unlikely, less likely, <not> likely, improbable, <not> suspected, a consideration, a concern, in question,
    in the differential, on the differential]
  ends_phrase: true
  example: "[Malignancy] is felt to be unlikely."
- after: [<be> considered, <be> entertained]
  ends_phrase: true
  of_conditions: true
  example: "[Vasculitis] should be considered."
- after: ["?"]
  scope: alternatives
  ends_phrase: true
  example: "{Fever}, [meningitis]?"

- pseudo: [no doubt, without doubt, without a doubt, little doubt, as possible, if possible, when possible,
    where possible, whenever possible, <not> possible, no question, without question, confirmed ... suspicion of,
    confirmed (the) suspected, confirms (the) suspected, "? <yes_answer>", "? <no_answer>", graft versus, graft vs,
    with differential, action potential, evoked potential, childbearing potential]
  example: There is no doubt about the {fracture}.
- unless_before: [<possessive>, known, <aspect> of, <aspect> for, <aspect> in]
  scope: phrase
  example: We will look for the cause of the {anemia}.
- unless_after: [<be> confirmed, <be> proven, <have> confirmed]
  example: The suspected {fracture} was confirmed.
