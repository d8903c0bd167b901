# Named word lists. A cue writes one as <name>. An entry such as "*itis" is any word with that ending, one that
# starts with ! is an exception, and one in angle brackets takes in another list. <number> and <year> need no list.

# The shape of a sentence. text/syntax.py and text/scope.py read these.
clause_end: [";", "|", "\t", "•", "…", but, however, although, though, whereas, while, whilst, except, nevertheless,
  nonetheless, because, so, therefore, thus, hence, which, who, whom, whose, where, when, until, unless, if, since,
  then, albeit, "[x]", "[✓]", "(x)", ☒, ☑, ■, "(+)", +ve, →]
adjunct: [after, following, given, s/p, despite, besides]  # what follows is no part of a list, but is of the clause
open: ["(", "["]
close: [")", "]"]
comma: [","]
separator: [":", "-", "–", "—", "=", "?", "…", "|", "\t"]
bullet: ["-", "•", "#", ">", ")", "+"]
join: [",", and, "&", plus, <or>]
or: [or, nor, vs, versus]
subject: [he, she, they, we, i, you, it, there, patient, pt]
be: [is, are, was, were, be, been, being, am]
have: [has, have, had, having]
modal: [will, would, shall, should, may, might, can, could, must]
not: [not, never, cannot, cant, couldnt, didnt, doesnt, dont, hadnt, hasnt, havent, isnt, arent, wasnt, werent, wont,
  wouldnt, shouldnt]
auxiliary: [<be>, <have>, <modal>, do, does, did]
singular_verb: [is, was, has, does]
plural_verb: [are, were, have]
# Words that can only be verbs here. One that can also describe a finding, such as "enlarged", does not belong.
verb: [<shows>, <says>, admits, admitted, appear, appeared, appears, arrived, arrives, became, becomes, began, begins,
  brought, called, came, comes, complain, complained, complaining, complains, c/o, p/w, <contains>, relieves, continue,
  continued, continues, denied, denies, develop, developed, developing, develops, died, dies, drinks, endorsed,
  endorses, experienced, experiences, experiencing, feeling, feels, fell, felt, gave, gets, gives, goes, got, helped,
  helps, included, includes, keeps, kept, lives, looked, looks, made, makes, manages, measured, measures, needed, needs,
  occur, occurred, occurs, persist, persisted, persists, presented, presents, proved, ran, receive, received, receives,
  recommend, referred, remain, remained, remains, required, requires, returned, returns, saw, seem, seemed, seems, sees,
  smokes, start, started, starts, stopped, suffered, suffers, take, takes, taking, took, tolerated, tolerates, undergo,
  undergoes, underwent, uses, wants, went, worsened, worsens, worries]
shows: [show, showed, shown, shows, reveal, revealed, reveals, demonstrate, demonstrated, demonstrates, disclose,
  disclosed, discloses, confirm, confirmed, confirms, exhibit, exhibited, exhibits, display, displayed, displays,
  indicate, indicated, indicates, suggest, suggested, suggests, yielded, grew]
contains: [contain, contains, contained, harbors, harbours, harbored, harboured]
says: [reports, reported, states, stated, says, said, recalls, recalled, describes, described, mentions, mentioned,
  tells, told, thinks, believes, noticed, notices, asks, asked, relates]
participle: ["*ed", presenting, requiring, causing, resulting, leading, coming, doing, living, recovering, seen, found]
gerund: ["*ing"]
exemplifying: [such, including, like, e.g., for, specifically, in]
# Between a subject and what is said of it: "is felt to be", "came back".
linking: [diagnosed, seen, present, felt, thought, considered, deemed, believed, found, noted, reported, appear,
  appears, appeared, seem, seems, seemed, remain, remains, remained, came, come, comes, returned, proved, looks, back,
  to, all, both, since, now, therefore, thus, then, however]
preposition: [about, above, across, against, along, among, around, at, before, behind, below, beneath, between, beyond,
  by, during, for, from, in, inside, into, near, of, on, onto, over, per, post, regarding, than, through, throughout,
  to, toward, towards, under, upon, via, with, w/, within]
place: [in, "on", at, over]
possessive: [his, her, their, your, my, our, its]
definite: [the, this, these, those, known, <possessive>]
determiner: [a, an, the, this, these, those, some, several, <possessive>]
denial: ["no", without, denies, denied, nil, non, <not>]
announcing: [following, these, include, includes, included, including, symptoms, for]
adverb: [also, again, all, already, always, ever, yet, now, still, even, just, quite, very, well, soon, often, perhaps,
  almost, "*ly", "!family", "!belly", "!supply", "!early", "!*omaly", "!*megaly", "!*cephaly", "!*dactyly"]
# Nobody describes a thing in these words while denying it.
affirming: [mild, mildly, moderate, moderately, severe, severely, slight, slightly, minimal, trace, trivial, marked,
  markedly, heavy, loud, small, tiny, large, extensive, h/o, hx, bibasilar, bibasal, coarse, bilateral, diffuse,
  scattered, mod, normal, good, poor, clear, regular, stable, unchanged, intact, alert, well, soft, known, chronic,
  longstanding, ongoing, persistent, intermittent, occasional, worse, better, improving, controlled, uncontrolled,
  present, positive, only, just, still, some, likely, probable, probably, possible, current, former, ex, "+", "yes",
  type, stage, grade]
time: [today, tonight, yesterday, overnight, hour, hours, hrs, day, days, week, weeks, wk, wks, month, months, mo, mos,
  year, years, yr, yrs, decade, decades]

# Words that cues share.
evidence: [evidence, evid, e/o, sign, signs, symptom, symptoms, s/s, sx, finding, findings, feature, features, stigmata,
  indication, indications, suggestion, proof, criteria, diagnosis, dx, history, hx, record, documentation, complaint,
  complaints, episode, episodes, manifestation, manifestations, presence, concern, concerns, suspicion, appearance]
specimen: [blood, bloods, stool, urine, sputum, csf, fluid, sample, samples, specimen, swab, swabs, cultures]
test: [test, tests, testing, screen, screens, screening, serology, serologies, culture, cultures, swab, swabs, pcr,
  assay, panel, smear, stain, stains, staining, antigen, antibody, antibodies, titer, titers, titre, titres, workup,
  work up, investigations, studies, markers, evaluation, search]
study: [study, studies, exam, examination, scan, scans, imaging, test, report, reports, record, records, result,
  results, film, films, radiograph, x ray, ct, mri, ultrasound, us, sonogram, echo, echocardiogram, tte, tee, ecg, ekg,
  biopsy, visit, admission]
observed: [seen, present, identified, noted, found, evident, detected, detectable, demonstrated, observed, appreciated,
  visualized, visualised, visible, apparent, heard, audible, felt, palpated, palpable, elicited, reported, encountered,
  documented, shown, revealed, confirmed, isolated, diagnosed, appreciable, recorded, witnessed, reproduced, proven]
performed: [done, performed, completed, carried out, undertaken, pursued, attempted, given, administered, started,
  obtained, placed, used, prescribed]
negative: [negative, neg, -ve, nonreactive, non reactive, undetectable]
positive: [positive, pos, +ve, reactive, detected, abnormal]
no_answer: ["no", n, none, nil, never, denies, denied, absent, "false", <negative>]
yes_answer: ["yes", y, present, "true", <positive>]
gone: [resolved, resolves, disappeared, subsided, ceased, abated, cleared, cleared up, cured, healed, remitted, settled,
  gone, went away, faded, vanished, eradicated, reversed, corrected, absorbed, resorbed, reabsorbed, ameliorated,
  terminated]
partly: [partially, partly, incompletely, nearly, almost, mostly, largely, somewhat, near, partial, incomplete]
# What is denied or planned of a thing that is there: "no change in the effusion".
aspect: [change, changes, increase, decrease, reduction, worsening, progression, improvement, deterioration,
  exacerbation, exacerbations, flare, flares, flare up, flare ups, relief, response, control, cause, causes, source,
  etiology, aetiology, explanation, complication, complications, sequelae, treatment, management, extension, growth,
  enlargement, remission, resolution, removal, revision, replacement, takedown, explant, explantation, reversal, repair]
presupposing: [help, helps, helped, helping, relieve, relieves, relieved, ease, eases, eased, improve, improves,
  improved, alleviate, control, controlled, treat, explain, explains, tolerate, tolerated, tolerating, respond,
  responded, responding, prevent, affect, affected, bothered, troubled, change, changed, stop, stopped, miss, missed,
  compliant, adherent]
relative: [mother, mom, mum, father, dad, parent, parents, brother, brothers, sister, sisters, sibling, siblings, sib,
  sibs, twin, son, sons, daughter, daughters, children, kids, nephew, nephews, niece, nieces, cousin, cousins, aunt,
  aunts, uncle, uncles, grandmother, grandfather, grandparent, grandparents, grandma, grandpa, grandson, granddaughter,
  grandchild, grandchildren, stepfather, stepmother, mgm, mgf, pgm, pgf, gran, granny, grandad, granddad, nana,
  relatives, a relative, close relative, degree relative, husband, wife, spouse, partner, fiance, fiancee, fiancé,
  fiancée, boyfriend, girlfriend, friend, friends, neighbor, neighbour, classmate, classmates, roommate, roommates,
  housemate, housemates, flatmate, flatmates, colleague, colleagues, coworker, coworkers, donor, caregiver, carer,
  family member, family members, co worker, household member, household contact]
turn_to: [return to, go to, come to, present to, report to, call, phone, ring, contact, notify]
told: [told, instructed, advised, asked, reminded, encouraged, knows]
wrongly: [wrongly, erroneously, incorrectly, mistakenly]
recorded: [recorded, entered, listed, coded, added, documented, charted, labeled, labelled, diagnosed, described, put]
clinician: [doctor, md, department, room, triage, dr, physician, provider, pcp, gp, surgeon, office, clinic, us, nurse,
  team, hospital, emergency, ed, er, a&e, 911, 999, 111]
# Diseases, symptoms and findings. They cannot be planned, and "consider" doubts them.
condition: ["*itis", "*osis", "*oses", "*iasis", "*oma", "*omas", "*emia", "*pathy", "*algia", "*penia", "*megaly",
  "*plegia", "*paresis", "*uria", "*rrhea", "*rrhoea", "*rrhage", "*pnea", "*pnoea", "*phagia", "*plasia", "*trophy",
  "*cardia", "*thorax", "*ism", "*tension", "*ectasis", "*cele", "*lepsy", "*rhythmia", "*lexia", "*phasia", "*oxia",
  abscess, aneurysm, angina, anxiety, ascites, asthma, aspiration, bleed, bleeding, block, cancer, cataract, cataracts,
  clot, constipation, cough, cyst, defect, deficiency, dehydration, delirium, dementia, depression, diabetes, disease,
  dislocation, disorder, dissection, dysfunction, edema, oedema, eczema, effusion, embolus, failure, fever,
  fibrillation, flutter, fracture, gout, headache, hernia, infarct, infarction, infection, injury, insufficiency,
  lesion, malignancy, mass, metastases, metastasis, migraine, nausea, neoplasm, nodule, obesity, obstruction, pain,
  perforation, pneumonia, polyp, prolapse, rash, reflux, regurgitation, rupture, schizophrenia, seizure, seizures,
  sepsis, shock, stone, stones, stricture, stroke, syncope, syndrome, tamponade, tear, thrombus, torsion, toxicity,
  tuberculosis, tumor, tumour, ulcer, vomiting, withdrawal, wound, acs, af, aki, cad, chf, ckd, copd, cva, dka, dm, dvt,
  gerd, hiv, htn, mi, influenza, flu, covid, measles, mumps, pertussis, varicella, chickenpox, malaria, mrsa, osa, pe,
  tb, tia, uti]
# How a past event is dated.
life_stage: [childhood, infancy, early childhood, adolescence, kindergarten, preschool]
month: [january, february, march, april, may, june, july, august, september, october, november, december]
season: [spring, summer, autumn, fall, winter]
date: [<time>, <month>, <season>, tomorrow, next, later, early, morning, afternoon, monday, tuesday, wednesday,
  thursday, friday, saturday, sunday]
may: [may, might, could]
# Verbs whose object is the thing to be done. That of "treat" or "monitor" is there already.
undergo: [undergo, have, get, obtain, receive, need, require, perform, do, start, begin, initiate, add, order, schedule,
  arrange, book, pursue, proceed with, proceed to, proceeding with, proceeding to, go ahead with, go for, offer, place,
  insert, give, try, attempt, complete, benefit from, refer for, send for, undergoing, having, getting, starting]
arranged: [planned, scheduled, booked, arranged, anticipated, proposed, recommended, advised, offered, ordered,
  requested, deferred, postponed, delayed, put off, rescheduled, pending, awaited, contemplated, intended]
operation: [procedure, procedures, operation, surgery, intervention, treatment]
can: [can, <may>]
initial: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z]
kin: [maternal, paternal, mat, pat, older, younger, elder, eldest, late, half, twin, biological, both, two, three]
count: [one, two, three, four, five, six, twins]
company: [with, by, per, from, to, told, informed, called, updated]
observes: [<says>, confirms, confirmed, noted, notes, noticing, observed, witnessed, seen, saw, found, heard, brought,
  brings, bringing, called, calls, calling, giving, given, gave, gives, treating, tried, using, applying, managing,
  manages, helping, helps, worried, concerned, aware, informed, updated, educated, taught, counseled, counselled,
  present, here, feels, felt, denies, denied]
account: [report, account, history, request, concern, concerns, house, home, car, description, consent]
earlier: [previous, prev, prior, earlier, last, old, past]
comparing: [compared, comparison, relative, since, from, than, unchanged, stable, similar, same, as]
short_time: [hour, hours, day, days, week, weeks, wk, wks, month, months]
long_time: [week, weeks, wks, month, months, mos, year, years, yr, yrs, decade, decades]
