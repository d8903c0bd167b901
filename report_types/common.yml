# Words that every report type shares. In a phrase, (a|b|) is a, b or nothing, and a final * is any ending.
grades:
  none: [none, nil, negative, neg, "false", no evidence, resolved]
  absent: [absent, missing]
  present: [present, "yes", y, positive, "true"]
  normal:
    - [normal, normally, unremarkable, wnl, nl, nad, nml, norm, preserved, conserved, maintained, retained, intact, good, healthy]
    - [ok, okay, as it should (be|), (is|are|was|were|looks|look|looked) fine, fine ., kept, acceptable, inconspicuous, satisfactory, ordinary, unaffected, (age|) appropriate, pristine]
    - (within|in) (the|) (normal|usual|expected) (limits|range)
    - (upper|high) (limit|limits|end|) (of|) normal
    - without (particular*|peculiar*|features|alterations|abnormalit*|patholog*)
  abnormal: [abnormal, abnormally, abn, abnl, impaired, poor, poorly, loss, lost, altered, disturbed, pathologic, pathological,
             (not|no longer) (well|) (normal|maintained|preserved), (loss|lack|absence) of (the|) (normal|usual|expected),
             effaced, effacement, obliterated, washed out]
  trace: [trace, traces, trivial, trivially, triv, trc, physiologic, physiological, minimal, whiff, wisp, tiny]
  mild: [mild, mildly, slight, slightly, minor, light, lightly]
  mild_moderate: [(mild|mildly|slight|light) (to|~|/|-|- to -|) (moderate|moderately|mod), between mild and moderate]
  moderate: [moderate, moderately, mod, medium grade]
  moderate_severe: [(moderate|moderately|mod) (to|~|/|-|- to -|) (severe|severely|sev), between moderate and severe]
  trace_mild: [(trace|trivial) (to|~|/|-|) mild]
  severe: [severe, severely, sev, critical, critically, torrential, marked, markedly, massive, massively, gross, high grade]
  increased: [increased, increase, incr, elevated, raised, augmented, heightened, enhanced, accentuated, ↑]
  decreased: [decreased, reduced, decrease, reduction, diminished, ↓]
  grade_1: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (1|i|one|ia|1 a) (/ 3|/ 4|/ iv|), (first|1 st|i) (degree|grade)]
  grade_2: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (2|ii|two) (/ 3|/ 4|/ iv|), (second|2 nd|ii) (degree|grade)]
  grade_3: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (3|iii|three) (/ 3|/ 4|/ iv|), (third|3 rd|iii) (degree|grade)]
  grade_4: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (4|iv|four), (fourth|4 th|iv) (degree|grade)]
  not_seen:
    - (not|never|cannot) (be|) (well|clearly|adequately|optimally|definitely|) (seen|visuali*|imaged|identified|visible|demonstra*|found|trace*|depicted|detected|present|displayed|made out|located)
    - neither (is|was|) (seen|visuali*|identified)
    - (not|never) (seen|visuali*|imaged) (well|clearly|adequately)
    - (poorly|suboptimally|inadequately|incompletely) (seen|visuali*|imaged)
    - (poor|suboptimal|limited) (visuali*|view|views)
    - (difficult|unable|failed|fails) to (see|visuali*|image|identify|find|locate)
    - could (not|n ' t) (be|) (see|seen|find|found|identif*|visuali*|locate*)
    - [nws, obscured, nonvisuali*, non visuali*]
  not_assessed:
    - (not|cannot|can not|could not|unable to|difficult to) (be|) (fully|reliably|accurately|well|adequately|formally|) (assess*|evaluat*|interrogated|determin*|measur*|performed|obtain*|examined|done|recorded|calculated|attempted|applicable)
    - (cannot|can not|unable to) comment
    - [indeterminate, indeterminant, n / a, borderline, inconclusive]

# How or when a thing was measured, or of what kind it is. The grammar reads past these.
qualifiers:
  method: [biplane, simpson, simpsons, teich, teichholz, mode, continuity, equation, doppler, plax]
  timing: [dia, diastole, diastolic, ed]
  same_findings: [(same|similar|identical) (findings|changes|appearance*|picture|abnormalities), ditto, (similarly|equally) affected,
                  (is|are|looks|appears) (the same|similar|identical)]
  resting: [rest, resting]
  hedge: ["(,|) to a (lesser|greater) (extent|degree) (,|)", in addition, as expected, well (seen|defined|demonstrated|visuali*|differentiated), of note]
  pattern: [concentric, eccentric, asymmetric, symmetric, regional, global, valvular]
  amount: [level, levels, count, counts, concentration*, reading, readings, values, results, percentage, proportion]
  trend: [rise, rises, rose, risen, rising, fall, falls, fell, fallen, falling, drop, drops, dropped, dropping, declin*, climb*, jump*,
          increasing, increases, decreasing, decreases, improv*, worsen*, recover*, return*, normali(z|s)*, stabili(z|s)*,
          trend*, uptrend*, downtrend*, peaked, peaking, nadir*, reach*, spik*, plateau*, dipp*, plummet*, drift*, went, gone, became,
          then, subsequently, later, thereafter, repeat, repeated, recheck*, redraw*, rpt, elevation, deteriorat*]
  occasion: [admission, presentation, arrival, discharge, yesterday, overnight, morning, evening, initial, initially,
             day, time]

# Single words that show what else a sentence or a name is about. A type's own phrases and keywords come first.
elsewhere:
  head: [head, skull, cranial, intracranial, brain, cerebr*, cerebell*, frontal, temporal, parietal, occipital, gyr*, sulc*,
         callos*, aqueduct*, pituitary, mening*, neur*, nerve*, mental, cognit*, eye, eyes, ocular, retin*, macula*, cornea*,
         scleral, conjunctiv*, fundus, ear, ears, hearing, tympan*, nose, nasal, turbinat*, maxill*, mandib*, ethmoid*, mouth,
         oral, lip, lips, tongue, lingual, gingiv*, dental, teeth, palat*, face, facial, scalp, heent]
  neck: [neck, throat, tonsil*, adenoid*, pharyn*, oropharyn*, nasopharyn*, laryn*, glotti*, subglotti*, vocal, thyroid*,
         parathyroid*, parotid, salivary]
  chest: [lung, lungs, pulmonary, pleura*, trache*, bronch*, airway*, airspace, respirat*, ventilat*, spirometr*, sputum,
          cough*, hilar, mediastin*, cardiomediastinal, thorax, costophrenic, diaphragm*, rib, ribs, breast*, mamm*, nipple*]
  heart: [heart, cardi*, myocard*, ventric*, atrial, atrium, mitral, aortic, tricuspid]
  vessels: [artery, arteries, arterial, vein, veins, venous, vessel*, vascula*, coronary, coronaries, lad, lcx, rca, lmca,
            circumflex, diagonal, ostial, carotid*, subclavian, basilar, iliac, femoral, popliteal, mesenteric, celiac, coeliac,
            stent, stents, plaque*, atheroscler*, atheroma*, angiogra*, cath, angioplasty, anastomo*, fistula*, aneurysm, endoleak]
  abdomen: [abdomen, abdominal, esophag*, oesophag*, gastr*, stomach, pylor*, duoden*, jejun*, ileum, ileal, ileoc*, bowel*, intestin*,
            colon, colonic, colonoscop*, sigmoidoscop*, cecum, caecum, appendix, rectum, rectal, anal, anus, liver, hepat*,
            gallbladder, biliary, bile, duct, ducts, pancrea*, spleen, splenic, adrenal*, periton*, hernia*, mucosa*, acid,
            heartburn, gerd, gord, dysphagia, vomit*, nausea, food, meal*, feeds, feeding, stool*, fecal, faecal]
  pelvis: [kidney*, renal, ureter*, vesico*, bladder, urethra*, urinary, meatal, prostat*, scrot*, testi*, epididym*, penis, penile,
           uterus, uterine, endometri*, cervix, ovar*, adnex*, vagina*, placenta*]
  frame: [spine, spinal, vertebra*, cervical, thoracic, lumbar, lumbosacral, sacral, sacrum, foramin*, neuroforamin*, canal, facet*,
          ligament*, tendon*, bone, bones, bony, osseous, skeletal, marrow, joint*, cartilag*, muscular, musculo*, shoulder*, arm,
          arms, elbow*, wrist*, hand, hands, finger*, hip, hips, groin, inguinal, thigh*, knee*, leg, legs, calf, ankle*, foot,
          feet, toe, toes, limb*, extremit*, skin, cutaneous, subcutaneous, rash, nail*, wound*, incision*, lymph*, cyanosis]
  care: [medication*, meds, drug*, tablet*, capsule*, dose*, daily, nightly, po, bid, tid, qid, prn, hormon*, insulin, vitamin*,
         electrolyte*, potassium, allerg*, diet*, suture*, dissected, biops*, specimen*]

abbreviations: {as well as: and, along with: and, w / o: without, w /: with}

sides:
  left: [left, lt, l, left sided, lk]
  right: [right, rt, r, right sided, rk]
  both: [both, (either|each|any) side, bilateral, b / lat, bilaterally, bilat, b / l, either, neither, each, they, (left|right) (or|>) (right|left),
         (left|right) (slightly|much|) (greater|more|worse) than (right|left)]
  left_right: [(left|l|lt) (.|) (and|&|/) (on|) (the|) (right|r|rt)]
  right_left: [(right|r|rt) (.|) (and|&|/) (on|) (the|) (left|l|lt)]
  opposite: [opposite, contralateral, other (side|one), its fellow]
  same: [ipsilateral, (this|that|the same) side]

# The spellings of each unit, by its name in the library pint. A number is a count of things. Units with a slash, a square
# or a power of ten are put together from these. A spelling with a capital letter matches only as it is written.
# Where a spelling is listed twice, the field decides, and the earlier is the likelier.
unit_names:
  millimeter: [mm, mms, millimet*]
  centimeter: [cm, cms, centimet*]
  meter: [m, (meter|metre)(s|)]
  micrometer: [um, micron*, micromet*]
  inch: [inch, inches]
  foot: [ft, feet]
  centimeter^2: [cm, centimet*]  # cut short
  centimeter^2/meter^2: cm 2 m 2
  meter/second: mps
  kilogram: [kg, kgs, kilo, kilos, kilogram*]
  gram: [g, gm, gms, gram, grams, gramme*]
  milligram: [mg, mgs, mgm, milligram*]
  microgram: [ug, mcg, microg, microgram*]
  nanogram: [ng, nanogram*]
  picogram: [pg, picogram*]
  pound: [lb, lbs, pound, pounds]
  ounce: [oz, ounce*]
  liter: [l, (liter|litre)(s|)]
  deciliter: [dl, decilit*]
  milliliter: [ml, mls, cc, ccs, millilit*]
  microliter: [ul, mcl, microl, microlit*, cmm]
  nanoliter: nl
  femtoliter: [fl, femtolit*]
  mole: [mol, mole, moles]
  millimole: [mmol*, millimol*]
  micromole: [umol*, mcmol, micromol*]
  nanomole: [nmol, nanomol*]
  picomole: [pmol, picomol*]
  milliequivalent: [meq, meqs, milliequivalent*, mval]
  millimole/liter: mM
  micromole/liter: uM
  gram/deciliter: (g|gm|gram|grams) %
  milligram/deciliter: mg %
  international_unit: [u, iu, ui, (international|) (unit|units)]
  milliinternational_unit: [mu, miu]
  microinternational_unit: [uu, uiu]
  microkatal: ukat
  millimeter_Hg: [mm (/|of|) hg, (mm|millimet*) (of|) mercury, torr, mm, millimet*]  # the last two are cut short
  centimeter_H2O: cm (of|) (h2o|water)
  kilopascal: kpa
  millisecond: [ms, msec, msecs, millisecond*]
  second: [s, sec, secs, second, seconds]
  minute: [min, mins, mn, minute, minutes]
  hour: [h, hr, hrs, hour, hours]
  day: [day, days]
  week: [wk, wks, week, weeks]
  month: [mo, month, months]
  year: [yr, yrs, yo, y / o, year, years]
  angle: ["°", deg, degree, degrees]
  degree_Celsius: [(°|deg|degree|degrees|) (c|celsius|centigrade), ℃, oC, "°", deg, degree, degrees]
  degree_Fahrenheit: [(°|deg|degree|degrees|) (f|fahrenheit), ℉, oF, "°", deg, degree, degrees]
  percent: ["%", per cent, pct]
  dimensionless: fraction
  1: [cell, cells, beat, beats, breath, breaths, cycles, respirations, (regular|rhythmic|irregular) beats]
  1/minute: [bpm, b . p . m, cpm, rpm, (beats|breaths|times) (a|per|/|) (min|minute), (b|br|bts|c|r) / (min|mn)]
  1000: [k, thou, thous, thousand]
  100000: [lakh*, lac, lacs]
  1000000: [M, mil, mill, million]
  1000000000: [G, gpt, giga, billion]
  1000000000000: tera
  # Numbers of other things, which convert to nothing.
  field_of_view: [hpf, hp, lpf, (high|low) (power|powered) field]
  times: [times, fold]
  pill: [tab, tabs, tablet, tablets, capsule, capsules, pill, pills, puff, puffs, dose, doses]
  clock: [am, pm, a . m, p . m, o ' clock]
  ordinal: [th, nd, rd, "' s"]

# In a sentence with one of these words, an amount such as "8 mEq" is a dose, and not a concentration cut short.
doses: [daily, nightly, weekly, hourly, every, twice, once, qd, od, bd, bid, tds, tid, qds, qid, qhs, prn, po, iv, im, sc, orally,
        intravenous, intravenously, tablet, tablets, dose, doses, bolus, infusion, infused, given, gave, give, administered, received,
        prescribed, started, takes, taking, medications, meds, supplement, supplements, supplementation, repleted, replaced, diet]

# A number without a unit is in its field's unit. If it is implausible there, these are tried.
also_in:
  cm: mm
  mm: cm
  cm2: mm2
  m/s: cm/s
  cm/s: m/s
  ms: s
  "%": fraction
  °C: °F
  °F: °C
  g/dL: g/L
  g/L: g/dL
  10^9/L: /uL
  mmol/L: mEq/L
  mEq/L: mmol/L

# A report is about one study. What it says of another time, or of what would follow from a value, is not a finding.
cues:
  historical:
    - remove: [s/p, status post, old, past, ex, remote]  # what an operation left is still there
    - before: [<earlier> ... <study>, outside ... <study>, <study> of <number>, <study> from <number>, <study> from <month>,
               <study> preceding, <study> before, <study> in <year>, at that time, at the time,
               at which time, on that <study>, on that occasion, last year,
               on (<determiner>) <earlier> ... <study>, from (<determiner>) <earlier> ... <study>,
               last time, before treatment, before surgery, before the <operation>, pre op, preop, preoperative,
               preoperatively, pre <operation>, old <study>, old notes, in the past,
               before <definite> <operation>, <study> <performed> before,
               <study> ... <time> ago, <study> of last, compared with last, versus (<determiner>) <study>]
      scope: sentence
    - before: [yesterday, last week, last month, <count> <time> ago, <number> <time> ago]
      starts_phrase: true
      scope: sentence
    - after: [<time> ago, last week, last month, last time, last <month>, last <season>, at another hospital,
              at an outside hospital, outside ... <study>]
      scope: clause
      ends_phrase: true
    - pseudo: [before (<determiner>) discharge, before (<determiner>) clinic, before (<determiner>) visit,
               before (<determiner>) appointment, before (<determiner>) transfer, before (<subject>) left, before leaving,
               before going home, before <subject> went home, before <subject> <be> discharged, before rounds, before today]
    - stop: [this morning, this afternoon, this evening]
  hypothetical:
    - before: [would, whether, defined as, threshold, thresholds, trigger, triggers, <can> mask, <can> underestimate]
      scope: sentence
    - before: [usually, typically, commonly, often, most ... patients, most ... infants, most ... children, most ... cases, most reported,
               until, protocol requires, inclusion requires, should symptoms, should signs]
      scope: clause
    - before: [indicated when, needed when, considered when, advised when]
      scope: sentence
    - remove: [screen, screening]  # a study that is done for that still has findings
    - before: [<may>]
      scope: word
    - headings: [pearl, pearls, teaching point, teaching points, learning points, introduction, literature]
    - after: [would, <can> appear]
      unless_after: [<subject> would, which would, that would, this would, and would, but would, so would, would like,
                     would prefer]  # said of another thing
      scope: clause
    - pseudo: [<subject> would estimate, <subject> would grade, <subject> would call, <subject> would say,
               <subject> would put, would be consistent, would be in keeping, would fit]
    - stop: [";", but, because, since, as <possessive>]
  uncertain:
    - remove: [suggestive of, suggestion of, suggests, suggesting, question]  # how a reader words a finding, and a heading
    - before: [question of]
      scope: alternatives
  indication:
    - before: [referral ... <says>, referral queried]
      scope: clause
  planned:
    - headings: [recommendation, recommendations, advice]
  negated:
    - before: [argues against, argue against, unlike, unlike in, <not> (<be>) mistaken for, <not> (<be>) confused with]
  resolved:
    - after: [gone away]
      scope: clause
    - pseudo: [no more than]
