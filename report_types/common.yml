# Words that every report type shares. In a phrase, (a|b|) is a, b or nothing, and a final * is any ending.
grades:
  none: [none, nil, negative, neg, no evidence, resolved]
  absent: [absent, missing]
  present: [present, "yes", y, positive]
  normal:
    - [normal, normally, unremarkable, wnl, nl, nad, nml, norm, preserved, conserved, maintained, retained, intact, good, healthy]
    - [ok, okay, inconspicuous, satisfactory, ordinary, unaffected, (age|) appropriate, pristine]
    - (within|in) (the|) (normal|usual|expected) (limits|range)
    - (upper|high) (limit|limits|end|) (of|) normal
    - without (particular*|alterations|abnormalit*|patholog*)
  abnormal: [abnormal, abnormally, abn, abnl, impaired, poor, poorly, loss, lost, altered, disturbed, pathologic, pathological]
  trace: [trace, traces, trivial, trivially, triv, trc, physiologic, physiological, minimal, whiff, wisp, tiny]
  mild: [mild, mildly, slight, slightly, minor, light, lightly]
  mild_moderate: [(mild|mildly|slight|light) (to|/|-|- to -|) (moderate|moderately|mod), between mild and moderate]
  moderate: [moderate, moderately, mod, medium grade]
  moderate_severe: [(moderate|moderately|mod) (to|/|-|- to -|) (severe|severely|sev), between moderate and severe]
  trace_mild: [(trace|trivial) (to|/|-|) mild]
  severe: [severe, severely, sev, critical, critically, torrential, marked, markedly, massive, massively, gross, high grade]
  increased: [increased, increase, incr, elevated, raised, augmented, heightened, ↑]
  decreased: [decreased, reduced, decrease, reduction, diminished, ↓]
  grade_1: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (1|i|one|ia|1 a) (/ 3|/ 4|/ iv|), (first|1 st|i) (degree|grade)]
  grade_2: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (2|ii|two) (/ 3|/ 4|/ iv|), (second|2 nd|ii) (degree|grade)]
  grade_3: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (3|iii|three) (/ 3|/ 4|/ iv|), (third|3 rd|iii) (degree|grade)]
  grade_4: [(grade|gr|gr .|gd|stage|type|g) (-|:|) (4|iv|four), (fourth|4 th|iv) (degree|grade)]
  not_seen:
    - (not|never|cannot) (be|) (well|clearly|adequately|optimally|definitely|) (seen|visuali*|imaged|identified|visible|demonstra*|found|traceable|depicted)
    - (not|never) (seen|visuali*|imaged) (well|clearly|adequately)
    - (poorly|suboptimally|inadequately|incompletely) (seen|visuali*|imaged)
    - (poor|suboptimal|limited) visuali*
    - (difficult|unable) to (see|visuali*|image)
    - [nws, obscured, nonvisuali*, non visuali*]
  not_assessed:
    - (not|cannot|can not|could not|unable to|difficult to) (be|) (fully|reliably|accurately|well|adequately|formally|) (assess*|evaluat*|interrogated|determin*|measur*|performed|obtain*|examined|done|recorded|calculated|attempted|applicable)
    - (cannot|can not|unable to) comment
    - [indeterminate, indeterminant, n / a, borderline, inconclusive]

# How or when a thing was measured, or of what kind it is. The grammar reads past these.
qualifiers:
  method: [biplane, simpson, simpsons, teich, teichholz, mode, continuity, equation, doppler, plax]
  timing: [dia, diastole, diastolic, ed]
  resting: [rest, resting]
  pattern: [concentric, eccentric, asymmetric, symmetric, regional, global, valvular]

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
  abdomen: [abdomen, abdominal, esophag*, oesophag*, gastr*, stomach, pylor*, duoden*, jejun*, ileum, ileal, bowel*, intestin*,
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
