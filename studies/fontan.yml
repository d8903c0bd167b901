# Who has had a Fontan operation: ICD codes against the text of notes (Guo et al.).
# Give notes and codes a patient_id and no case_id, and each patient is one case. Labels name that id as case_id.
# From notes alone it gives the cohort fontan_terms. To change anything, start your own file with `include: fontan`.
version: 2
partial: true

rules:
  fontan_codes: fontan  # the paper's code set; fontan_wide adds the bypasses from the inferior vena cava
  fontan_terms:
    fuzzy: true
    terms:
      - [fontan, fontans, fontain, fontaine, tcpc, kreutzer, total cavopulmonary, total cavo pulmonary, lateral tunnel]
      - [extracardiac conduit, extra cardiac conduit, atriopulmonary connection, atriopulmonary anastomosis]
      - [cavopulmonary completion, complet* ... cavopulmonary, extracardiac ... conduit ... ivc]
      - [ivc ... to ... pulmonary arter*, inferior vena cava ... to ... pulmonary arter*, ivc to pa, ivc to rpa]
      - [extracardiac ptfe conduit, extracardiac gore tex conduit]
      - [inferior caval vein ... to ... pulmonary arter*, bjork modification, björk modification, bjork fontan]
      - [right atri* ... to ... pulmonary artery anastomosis, right atrium to pulmonary artery]
    # These take the operation for granted, even when they are denied or only planned.
    implied_by:
      - [fald, fontan associated, fontan related, failing fontan, fontan failure]
      - [fontan baffle, fontan conduit, fontan circuit, fontan fenestration, fontan pressure*, fontan flow]
      - [fontan obstruction, fontan stenosis, fontan thromb*, fontan leak*, fontan pathway obstruction, fontan stent*]
      - [fontan revision, fontan conversion, fontan takedown, fontan ... taken down]
    unless:
      - [hemi fontan, fontana, fontanel*, fontanna, fontant, fontan masson, fontaine stage, fontaine class*, fontaine grade, fontaine ... leads]
      - [fontaine i*, la fontaine, fontan street, fontan road, fontan avenue, fontan ward]
      - [fontan stitch, fontan suture, ant* fontan, posterior fontan, fontan patients, fontan registry, fontan trial]
      - [from a ... fontan patient, fontan ... study, fontan camp, fontan conference, fontan children, fontan adults,
         fontan ... trial, fontan ... registry, fontaine progeroid]
      - [on the fontan pathway, on a fontan pathway, down the fontan pathway, stage ... of the fontan pathway]
      - [valved extracardiac conduit, rv ... extracardiac conduit, right ventric* ... extracardiac conduit]
      - [extracardiac conduit ... right ventric*, extracardiac conduit ... rv, rastelli ... extracardiac conduit]
    # The Fontan is the last of three planned operations, so a child's notes speak of it for years before it is done.
    cues:
      # In a note about an infant, an earlier stage or a person who has had no operation, a mention needs words
      # beside it which say that it was done.
      uncertain:
        - in_note:
            - [glenn, norwood, interstage, bcpc, bcps, bdg, cavopulmonary shunt, hemi fontan, stage 1, stage 2]
            - [fetal, foetal, fetus, neonate, newborn, infant, baby, month old, toddler, parents]
            - [no ... history, no ... surgery, no ... surgeries, no ... operations, no ... intervention, healthy]
            - [structurally normal, unoperated, never, cancelled, canceled, cancellation, <not> go ahead, error]
            - [pre admission, waiting list, occupational health, research]
          unless_before:
            - [s/p, post, underwent, undergone, went through, went on to, had, has, history, hx, h/o, pmh, psh, problem list]
            - [<time> after, <time> post, <time> following, <number> after, out from, since, pod, <year>, last <season>, was the]
            - [with, <possessive>, patient 's, known, prior, previous, palliated, failing, failed, takedown, maternal]
            - [completed, creation, last, final, most recent, within, through, across, into, "[x]", "yes"]
            - ["procedure :", "operation :", "performed :", "done :", "surgeries :", "procedures :", "diagnosis :", "background :"]
          unless_after:
            - [<year>, <time> ago, at (the) age, age, aged, at <number>, at <count>, as a child, in <life_stage>]
            - [when <subject> was, circulation, physiology, anatomy, conduit, baffle, circuit, fenestration, pressure]
            - [patent, unobstructed, <performed>, <comma> <year>, <open> <year>, <separator> yes, <separator> y]
          scope: until_verb
      planned:
        - before: &road
            - [staged, stages, palliation ending, road ahead, looking ahead, track, options, decide]
            - [counseled, counselled, diagrams, for reference, counseling, counselling, explained, consent, booklet, leaflet]
            - [asked when, asked how, asked what, asked about, read about, warned, prepare, preparing, preparation]
            - [would, <may> be, eligibility]
          after: [*road, will be, should be]
          scope: sentence
        - before: [before, prior to, continue until, elective, intention of, later, heading for, headed for, towards, toward,
                   go ahead with, going ahead with, pathway to, <not> yet had, to have had, once <subject> has had]
          scope: until_verb
        - after: [work up, workup, evaluation, assessment, booked for, at about, at around, at <number> <separator>]
          scope: phrase
        - pseudo: [all ... stages, <have> ... staged, needed staged, underwent staged, after staged, s/p staged]
        - unless_before: [s/p, status post, underwent, <have> undergone, he had, she had, history of, h/o, known, since,
                          <time> after, <time> post, with a, with an, with <possessive>, given <possessive>, failing]
          scope: phrase
        - unless_after: [<time> ago, as a child, physiology, <be> patent, <be> unobstructed]
      negated:
        - before: [spared, spared her, spared him, avoiding, taken off]
        - before: [referral says, referral calls, referral states, referral describes]
          scope: until_verb
      other_person:
        - before: [mr, ms, miss]
          scope: word
        - before: [<possessive> (first) child, <possessive> youngest, <possessive> eldest, <possessive> oldest,
                   previous child, his son, her son, his daughter, her daughter, grandson, granddaughter, twin <initial>,
                   another family, death of, family history]
          scope: clause
        # In an obstetric note the mother is the patient, and in a parent's message the child is.
        - remove: maternal
          pseudo: [first time mother, expectant mother,
                   my son had, my son has, my daughter had, my daughter has]

cohorts: [fontan_codes, fontan_terms]

tasks:
  fontan: {purpose: phenotype}

evaluation:
  learning_curve: [0.2, 0.4, 0.6, 0.8, 1]
  site_transfer: true
  retrained: svm

tunings:
  roberta: &roberta {recipe: long_note, model: FacebookAI/roberta-base}
  roberta_majority: {<<: *roberta, pooling: majority}  # as in the paper
  roberta_truncated: {<<: *roberta, pooling: truncate}

models:
  icd_rule: {rule: fontan_codes}
  term_rule: {rule: fontan_terms}
  svm:
    features: {tfidf: {fields: text, ngrams: 4}}
    learner: {name: svm, kernel: [linear, rbf], c: [2, 4, 6, 8]}
    tune_by: f1
  codes_then_text: {cascade: [icd_rule, svm]}
  terms_and_svm: {stack: [term_rule, svm]}
  everything: {stack: [icd_rule, term_rule, svm]}

  # Off until `--with NAME`: these need a GPU or many hours.
  roberta: {tuned: roberta, repeats: 1, enabled: false}
  roberta_majority: {tuned: roberta_majority, repeats: 1, enabled: false}
  roberta_truncated: {tuned: roberta_truncated, repeats: 1, enabled: false}
