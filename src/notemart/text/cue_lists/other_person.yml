# Someone else has it. A relative who only reports it, or looks after it, does not.

- before: [<relative> ... <have>, <relative> ... died, <relative> ... passed away, <relative> ... deceased,
    <relative> ... diagnosed, <relative> ... <be> diagnosed, <relative> ... <be> (being) treated,
    <relative> ... <be> affected, <relative> ... <be> hospitalized, <relative> ... <be> admitted,
    <relative> ... <be> found, <relative> ... <be> born, <relative> ... <be> known, <relative> ... suffered,
    <relative> ... suffers, <relative> ... developed, <relative> ... underwent, <relative> <be> a, <relative> <be> an,
    <relative> <be> on, <relative> <be> <condition>, <relative> <be> ... with, <relative> <be> <positive>,
    <relative> <be> ... <positive>, <relative> <be> undergoing, <relative> <be> recovering, <relative> <be> awaiting,
    <relative> tested positive for, <relative> <be> positive for, <relative> takes, <relative> smokes,
    <relative> drinks, <relative> needs, <relative> needed, <relative> required, <relative> carries, <relative> s/p,
    <relative> <be> s/p, <possessive> <relative> <be> in, <relative> of a ... with]
  scope: clause
  example: Her brother has [asthma], and she has {eczema}.
- before: [<relative> (<comma>) who, <relative> (<comma>) whose,
    <company> (<determiner>) <relative> (<comma>) who <have>, <company> (<determiner>) <relative> (<comma>) who <be>,
    <company> (<determiner>) <relative> (<comma>) who died, <company> (<determiner>) <relative> (<comma>) who underwent]
  scope: clause
  example: She lives with her sister, who has [lupus].
- before: [born to ... <relative> with, <relative> with, <relative> w/, <relative> 's, <relative> <separator>,
    <relative> <open> ... <close> <separator>]
  scope: until_verb
  example: An uncle with [epilepsy].
- before: [(<possessive>) (<kin>) <relative>]
  starts_phrase: true
  example: Father [stroke] at 60.
- before: [family history, family hx, fam hx, famhx, fh, fhx, fmh, f/h, family medical history, maternal history,
    paternal history, maternal hx, runs in ... family]
  scope: until_verb
  example: A man with a family history of [glaucoma] and [gout] presents with {cough}.
- before: [dr, mrs, prof, professor, dr <initial>]
  scope: word
  example: Seen by Dr [Bell] for {palsy}.
- before: [maternal, paternal]
  scope: alternatives
  example: Maternal [diabetes], {jaundice}.
- before: [patients with, people with, individuals with, children with, adults with, those with, another patient,
    contact with ... with, caring for a, cared for a, cares for a, looking after a]
  scope: alternatives
  example: She nurses patients with [dementia].

- after: [in (<determiner>) ... <relative>, in (<determiner>) family, runs in ... family, run in ... family,
    <open> ... <relative> <close>, <separator> ... <relative>, on (<determiner>) <relative> 's side,
    on (the) maternal side, on (the) paternal side, in (the) patient 's ... <relative>]
  ends_phrase: true
  example: "[Colon cancer] in her maternal aunt."
- headings: [family and social history, family / social history, social and family history, social / family history]
  unless_before: [he, she, smokes, drinks, lives, works]
  scope: sentence
  example: "Family and social history: [Gout]. He has {alcoholism}."
- headings: [family]
  starts_phrase: true
  ends_phrase: true
  example: "Family: [gout]"
- pseudo: [medical ... family ... history]
  example: "Medical, family and social history: {gout}"
- headings: [family history, family hx, family medical history, family ... health history, family psychiatric history,
    fam hx, famhx, fh, fhx, fmh, f/h, maternal history]
  example: "FAMILY HISTORY:\n[Gout]\nEXAM: {Edema}"

- pseudo: [<company> (<definite>) <relative>, <company> (<definite>) <relative> and (<definite>) <relative>]
  example: He came with his mother and has a {fever}.
- pseudo: [<relative> (<have>) (<be>) <observes>, <relative> <have> ... concerns, <relative> <have> ... questions,
    <relative> (<comma>) who <observes>, <relative> 's <account>, <relative> <says>, <relative> <separator> <says>]
  example: His mother has noticed a {rash}.
- pseudo: [<subject> and <possessive> <relative>, <be> a <number> year old ... <relative>, <relative> of <count>,
    <relative> of <count> ... <have>, <relative> of <number>, <relative> of <number> ... <have>, twin a (<have>),
    twin b (<have>), twin pregnancy, twin gestation, relative to, donor site]
  example: A mother of two with {migraine}.
- stop: [patient <have>, pt <have>, patient <be>, pt <be>, patient <verb>, pt <verb>, himself, herself, own,
    personal history]
  example: Her mother had [cancer] and the patient has {anorexia}.
- stop: [the]
  starts_phrase: true
  example: "Family history: [gout]. The film shows {pneumonia}."
