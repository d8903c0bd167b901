# It belongs to the patient's past.

- before: [history of, hx of, hx, h/o, pmh, pmhx, psh, pshx, background of, known case of, k/c/o, past history,
    medical history, surgical history, social history]
  scope: until_verb
  example: A man with a history of [gout] and [stroke] presents with {cough}.
- before: [history <be> significant for, history <be> positive for, history <be> notable for,
    history <be> remarkable for, history includes, history included, medical history includes,
    medical history <be> significant for, medical history <be> positive for, medical history <be> notable for,
    medical history <be> remarkable for]
  scope: until_verb
  example: Her history is significant for [asthma].
- before: [previous, prev, prior, former, past, old, remote, earlier, ex, childhood, s/p, status post]
  scope: alternatives
  example: Previous [stroke], now with {headache}.
- before: [previously, formerly, historically, used to, in the past, back then, <long_time> ago, last year,
    <earlier> ... <study>, outside ... <study>]
  scope: clause
  example: The previous scan showed an [effusion], but there is now {consolidation}.
- before: [in <year>, on (<determiner>) <earlier> ... <study>, in (<determiner>) <earlier> ... <study>,
    at (<determiner>) <earlier> ... <study>]
  starts_phrase: true
  scope: clause
  example: In 2015 she had [pneumonia].

- after: [in the past, previously, <long_time> ago, <long_time> earlier, <long_time> prior, <long_time> back, in <year>,
    in ... <year>, last year, as a child, in <life_stage>, on (<determiner>) <earlier> ... <study>,
    in (<determiner>) <earlier> ... <study>, at (<determiner>) <earlier> ... <study>]
  scope: clause
  ends_phrase: true
  example: He had [measles] as a child.
- after: [history]
  scope: word
  example: Given his [smoking] history.
- headings: [history, hx, pmh, pmhx, psh, pshx, background, comparison, comparisons, <earlier>, outside]
  example: "PAST MEDICAL HISTORY:\n[Gout]\nEXAM: {Edema}"

- pseudo: [<short_time> history of, <short_time> 's history of, <short_time> hx, <short_time> h/o, history of present,
    history of the present, history of presenting, interval history, clinical history, patient history,
    history and physical, natural history]
  example: A 3-day history of {cough}.
- pseudo: [prior to, <time> old, past <time>, past <number>, past few, past several, past two, past three, no <earlier>,
    <comparing> ... <earlier>, <comparing> ... previously, as previously]
  example: Compared with the prior study there is more {edema}.
- stop: [";", but, now, today, current, currently, presently, this <study>, present <study>, again, new, presenting,
    admitted]
  example: Previously [mild], now {severe}.
- unless_after: [persists, persist, remains, remain, <be> unchanged, <be> stable, <be> again, <be> still]
  example: The previously seen {effusion} persists.
