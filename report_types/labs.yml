# Vital signs, a blood count and a metabolic panel, in any note. docs/report-types.md has the keys.
settle: last

# A test that is also done on other fluids has `of: blood`.
structures:
  specimens:
    blood: [blood, serum, plasma, cbc, fbc, bmp, cmp, (complete|full) blood count*, h(a|)ematolog*, (bio|)chemistr*, electrolytes,
            (metabolic|chemistry|liver|renal) (panel|profile), liver function, lfts, labs, laborator*, fingerstick, finger stick]
    urine: [urine, urinary (analysis|sediment|electrolytes|findings), urinalys*, ua, u / a, dipstick, nitrite*, leu(k|c)ocyte esterase]
    other_fluid:
      - [csf, (cerebrospinal|cerebral spinal|spinal) fluid, lumbar puncture, lp, spinal tap]
      - (pleural|pericardial|peritoneal|ascitic|ascites|synovial|joint|amniotic|cyst|cystic|lavage|drain|drainage|body) (fluid|effusion|aspirate)
      - [fluid (analysis|studies|examination|showed|revealed|was), thoracocentesis, thoracentesis, paracentesis, pericardiocentesis, arthrocentesis]
      - [bal, balf, (bronchoalveolar|bronchial|peritoneal) lavage, dialysate, effluent, sweat, semen]
      - (stool|fecal|faecal|sputum|marrow) (analysis|test*|examination|smear|aspirat*|differential|showed|revealed)
usual: blood
passing: [urine, other_fluid]
foreign: [urine, other_fluid]

qualifiers:
  manner: [rate, regular, regularly, irregular, irregularly, stable, unchanged, persistently, low, mid, high, upper, current, latest, max, maximum, maximal, min, minimum,
           peak, highest, lowest, fasting, random, corrected, total, absolute, found, recorded, reported, revealed, showed, persisted,
           supine, sitting, seated, standing, lying, orthostatic, axillary, oral, orally, rectal, rectally, tympanic, core, body, differential]
  treatment: [s / p, prbc, prbcs]

# In a narrative these point to the sentence before, so their values keep their place in the text.
cues:
  historical:
    - pseudo: [at that time, at the time, at which time, on that occasion]

abbreviations:
  pod: day
  (tmax|t max|tm): max temperature
  (tc|tcurrent|t current): current temperature
  (h|hb|hgb) (/|&|and) h: hemoglobin / hematocrit
  bun / (cr|creat|creatinine) ratio: ratio

# These take a number, which then belongs to no field.
others:
  - [weight, wt, height, ht, bmi, body mass index, age, aged, pain (score|scale|), gcs, glasgow (coma|) (scale|score|), score, index, ratio]
  - [(fetal|foetal) (heart|) (rate|tones|heartbeat), fhr, fht, (predicted|target) (maximum|max|maximal|) heart rate]
  - [pulse (pressure|width|wave|duration|generator|therapy|dose|deficit), (flow|infusion|filtration|sedimentation|sed|basal|pacing|atrial) rate, rr interval]
  - (mean|) (pulmonary|pulmonary artery|pulmonary arterial|pa|right ventricular|rv|left ventricular|lv|ventricular|ankle|toe) (peak|) (systolic|diastolic|end diastolic|) (blood|) (pressure*|bp)
  - [mean (arterial|) (blood|) pressure, mean (arterial|) bp, map, pressure*, gradient*, murmur, (systolic|diastolic) (function|dysfunction|diameter|dimension|velocity|murmur), pasp, rvsp, cvp]
  - [(ejection|) fraction, ef, lvef, fio2, fi o2, peep, (pa|p|pv) (o2|co2), pao2, paco2, po2, pco2, etco2, end tidal (co2|carbon dioxide), ph, base (excess|deficit)]
  - [partial pressure of (arterial|) (oxygen|carbon dioxide), (oxygen|carbon dioxide) (tension|partial pressure), (inspired|supplemental) oxygen, oxygen (flow|concentration|requirement*|therapy)]
  - (transferrin|iron|fe|tibc|venous|mixed venous|central venous|pulmonary artery|pa|cerebral|fat) (oxygen|o2|) (sat|sats|saturation*)
  - [(sv|scv) o2, svo2, scvo2, et co2, na (cl|hco3), mg so4, ca cl, (room|ambient|water|bath) temperature]
  - [(hemoglobin|haemoglobin|hb|hgb|) a1c, hba1c, hgba1c, (glycated|glycosylated|free|fetal|foetal|reticulocyte) (hemoglobin|haemoglobin|hb), (hemoglobin|haemoglobin|hb|hgb) (a|a2|f|s|c|e|electrophoresis)]
  - [creatinine (clearance|kinase|phosphokinase|ratio), creatine (kinase|phosphokinase), crcl, cr cl, ck, cpk, gfr, egfr]
  - (urine|urinary|u|spot) (creatinine|cr|hemoglobin|haemoglobin|output|volume|culture*)
  - (urinary|stool|fecal|faecal) (sodium|na|potassium|k|chloride|calcium|glucose|albumin|urea|phosphate|wbc*|leukocyte*|white blood cell*)
  - (protein|albumin|calcium|bun|urea) (/|to|:) (creatinine|cr) ratio
  - [ca (125|19 - 9|15 - 3|27 . 29|72 - 4), (ionized|ionised|free) (calcium|ca), ica, calcium (score|scoring|channel), vitamin (k|d|b 12), k wire*, protein (c|s), m protein]
  - (sodium|potassium|calcium|magnesium) (chloride|bicarbonate|phosphate|citrate|carbonate|gluconate|sulfate|sulphate|oxide|acetate|valproate|intake|diet|excretion|supplement*|replacement)
  - [(platelet|blood|red cell|red blood cell) transfusion*, packed red (blood|) cell*, mean platelet volume, mpv, platelet distribution width, nucleated (rbc*|red cell*|red blood cell*), glucose (infusion|tolerance|6)]
  - [(cd4|cd8|cd3|t|b|atypical|reactive) (+|) lymphocyte*, (pre|micro) albumin, albumin (gradient|infusion), globulin*, reticulocyte*, blast*, (meta|pro|)myelocyte*]
  - [(indirect|unconjugated) (bilirubin|bili), inr, pt, ptt, aptt, esr, ldh, lactate, ferritin, iron, tsh, troponin (t|i|), bnp, amylase, lipase, uric acid, cholesterol, triglyceride*, fibrinogen, procalcitonin]

fields:
  # Vital signs. The two pressures share their names, and so take the two numbers of "120/80".
  systolic_bp:
    unit: mmHg
    range: [30, 300]
    names:
      - &pressure [(arterial|systemic|) blood pressure*, bp, bps, b / p, b . p, nibp, abp, (systemic|) arterial (pressure|tension), hypotensive]
      - [systolic (arterial|) (blood|) (pressure*|bp), sbp, (blood pressure|bp) systolic]
    with_unit: systolic
    said: [Systolic blood pressure, SBP]
    typical: [90, 180]
  diastolic_bp:
    unit: mmHg
    range: [10, 200]
    names: [*pressure, diastolic (arterial|) (blood|) (pressure*|bp), dbp, (blood pressure|bp) diastolic]
    with_unit: diastolic
    said: [Diastolic blood pressure, DBP]
    typical: [45, 105]
  heart_rate:
    unit: /min
    range: [20, 320]
    names: [heart (rate|rates|beat|frequency), heartrate, heartbeat, hr, pulse (rate|), p, (cardiac|ventricular) (rate|frequency|response), tachycardic, bradycardic]
    with_unit: [pr, pulses]
    said: [Heart rate, HR, Pulse]
    typical: [50, 140]
  respiratory_rate:
    unit: /min
    range: [4, 120]
    names: [(respiratory|respiration|resp|breathing|breath) (rate|rates|frequency), respirations, respiration, resp, resps, rr, r, tachypn(o|)eic]
    with_unit: [breathing, respiratory]
    said: [Respiratory rate, RR]
    typical: [10, 36]
  temperature:
    unit: °C
    range: [25, 45]
    names: [temperature*, temp, temps, t, bt, febrile, afebrile]
    with_unit: [fever*, pyrexia]
    said: [Temperature, Temp]
    typical: [35.8, 40.2]
  oxygen_saturation:
    unit: "%"
    range: [30, 100]
    also_in: []
    names: [(oxygen|o2|02|oxyhemoglobin|oxyhaemoglobin|) (saturation*|sat|sats), saturating, satting, desaturat*, desat, desats, desatted, desatting, (sp|sa|s) (o2|02), spo2, sao2, pulse ox, (pulse|) oximet*, pox]
    with_unit: [(on|in|breathing) (room air|ambient air|ra), room air, ra]
    said: [SpO2, Oxygen saturation]
    typical: [84, 100]

  # Blood count
  hemoglobin:
    unit: g/dL
    range: [1, 25]
    molar_mass: 16114  # of one of its four chains, as laboratories count it
    names: [h(a|)emoglobin, h(a|)emoglobins, hb, hgb]
    said: [Hemoglobin, Hb]
    typical: [6.5, 16.5]
  hematocrit:
    unit: "%"
    range: [5, 75]
    read_as: {L/L: fraction}
    names: [h(a|)ematocrit*, hct, crit, pcv, packed cell volume]
    typical: [20.0, 50.0]
  wbc:
    <<: &count {unit: 10^9/L, read_as: {/mL: /uL, /dL: /uL, uL: /uL, mm3: /mm3, /mm: /mm3, /mm2: /mm3}}
    of: blood
    range: [0.05, 900]
    needs_unit_between: [100, 900]
    names: [wbc, wbcs, wcc, tlc, white (blood|) (cell*|count*|corpuscle*), leu(k|c)ocyte*]
    said: [WBC, White cell count]
    typical: [2.0, 22.0]
  rbc:
    of: blood
    unit: 10^12/L
    range: [0.5, 9]
    also_in: /uL
    names: [rbc, red (blood|) cell* count, erythrocyte count]
    with_unit: [rbcs, red (blood|) cell*, erythrocyte*]
    typical: [2.5, 5.8]
  platelets:
    <<: *count
    range: [1, 3000]
    needs_unit_between: [1000, 3000]
    names: [platelet*, plt, plts, plat, plats, thrombocyte*]
    typical: [20, 600]
  mcv: {unit: fL, range: [45, 150], names: [mcv, mean (corpuscular|cell|red cell) volume], typical: [65, 110]}
  mch: {unit: pg, range: [10, 50], names: [mch, mean (corpuscular|cell) (hemoglobin|haemoglobin|hb)], typical: [22.0, 36.0]}
  mchc: {unit: g/dL, range: [20, 45], names: [mchc, mean (corpuscular|cell) (hemoglobin|haemoglobin|hb) concentration], typical: [29.0, 36.0]}
  rdw: {unit: "%", range: [8, 40], names: [rdw, (red cell|red blood cell|rbc) distribution width], typical: [11.5, 20.0]}

  # The differential. Most names can be a share or a count, and so need their unit.
  neutrophils_percent:
    <<: &share {of: blood, unit: "%", range: [0, 100], also_in: []}
    names: [segs, polys]
    with_unit: &neutrophils [neutrophil*, neuts, neut, neu, pmn*, polymorph*, granulocyte*, segmented (neutrophil*|forms|cells)]
    said: Neutrophils
  neutrophils:
    <<: &cells {<<: *count, of: blood, range: [0, 99], needs_unit_between: [10, 99]}
    needs_unit_between: [50, 99]
    names: [anc, absolute neutrophil*, (neutrophil*|neut) (count|abs|absolute|#)]
    with_unit: *neutrophils
    said: Absolute neutrophil count
    typical: [0.5, 18.0]
  bands_percent: {<<: *share, names: bands, with_unit: [band (forms|cells|neutrophil*|), stabs], typical: [0, 25]}
  lymphocytes_percent: {<<: *share, with_unit: &lymphocytes [lymphocyte*, lymphs, lym], names: lymph* %, said: Lymphocytes}
  lymphocytes: {<<: *cells, range: [0, 500], needs_unit_between: [50, 500], with_unit: *lymphocytes, names: [alc, absolute lymphocyte*, (lymphocyte*|lymph) (count|abs|absolute|#)], said: Absolute lymphocyte count, typical: [0.3, 5.0]}
  monocytes_percent: {<<: *share, with_unit: &monocytes [monocyte*, monos, mono], names: mono* %, said: Monocytes, typical: [1, 15]}
  monocytes: {<<: *cells, with_unit: *monocytes, names: [absolute monocyte*, (monocyte*|mono) (count|abs|absolute|#)], said: Absolute monocyte count, typical: [0.1, 1.5]}
  eosinophils_percent: {<<: *share, with_unit: &eosinophils [eosinophil, eosinophils, eos], names: eos* %, said: Eosinophils, typical: [0, 12]}
  eosinophils: {<<: *cells, with_unit: *eosinophils, names: [aec, absolute eosinophil*, (eosinophil*|eos) (count|abs|absolute|#)], said: Absolute eosinophil count, typical: [0.0, 1.2]}
  basophils_percent: {<<: *share, with_unit: &basophils [basophil, basophils, basos, baso], names: baso* %, said: Basophils, typical: [0, 3]}
  basophils: {<<: *cells, with_unit: *basophils, names: [absolute basophil*, (basophil*|baso) (count|abs|absolute|#)], said: Absolute basophil count, typical: [0.0, 0.3]}

  # Metabolic panel
  sodium: {of: blood, unit: mmol/L, range: [90, 200], names: [sodium, na, natr(a|)emia], typical: [122, 150]}
  potassium: {of: blood, unit: mmol/L, range: [1, 11], names: [potassium, k, kal(a|)emia], said: Potassium, typical: [2.8, 6.2]}
  chloride: {of: blood, unit: mmol/L, range: [55, 150], names: [chloride, chlorine, cl], typical: [88, 115]}
  bicarbonate: {of: blood, unit: mmol/L, range: [2, 60], names: [bicarbonate, bicarb, hco3, co2, tco2, carbon dioxide], typical: [12, 34]}
  anion_gap: {of: blood, unit: mmol/L, range: [0, 55], names: [anion gap, angap, agap], typical: [5, 24]}
  bun: {of: blood, unit: mg/dL, range: [1, 300], molar_mass: 28.014, names: [bun, (blood|) urea nitrogen, urea n], said: BUN, typical: [6, 80]}
  urea: {of: blood, unit: mmol/L, range: [0.3, 110], molar_mass: 60.06, names: urea, typical: [2.5, 30.0]}
  creatinine:
    unit: mg/dL
    range: [0.1, 25]
    molar_mass: 113.12
    also_in: umol/L
    names: [creatinine, creatinin, creatinin(a|)emia, creat, crea, cre, cr, scr]
    typical: [0.5, 4.5]
  glucose:
    of: blood
    unit: mg/dL
    range: [25, 2500]
    molar_mass: 180.16
    also_in: mmol/L
    names: [glucose, glucoses, gluc, glu, (blood|) sugar*, glyc(a|)emia, bg, bgl, bsl, cbg, fbs, fbg, fsbg, accu chek]
    typical: [60, 350]
  calcium:
    of: blood
    unit: mg/dL
    range: [5.5, 22]
    molar_mass: 40.078
    valence: 2
    also_in: mmol/L
    names: [calcium, ca, ca 2 +, calc(a|)emia]
    typical: [7.5, 11.5]
  magnesium: {of: blood, unit: mg/dL, range: [0.3, 12], molar_mass: 24.305, valence: 2, also_in: mmol/L, names: [magnesium, mg, mg 2 +, mag], typical: [1.3, 2.8]}
  phosphate: {of: blood, unit: mg/dL, range: [0.3, 20], molar_mass: 30.974, also_in: mmol/L, names: [phosphate, phosphorus, phosphorous, phos, po4], typical: [2.0, 6.5]}
  crp: {unit: mg/L, range: [0, 700], molar_mass: 105000, names: [(hs|) crp, hscrp, c reactive protein*, reactive c protein, protein c reactive], said: CRP, typical: [1, 250]}

  # Liver tests
  albumin: {of: blood, unit: g/dL, range: [0.5, 7], names: [albumin, albumen, alb, albumin(a|)emia], typical: [1.8, 5.0]}
  total_protein: {of: blood, unit: g/dL, range: [2, 15], names: [total (serum|) protein*, "protein (,|) total", (serum|plasma) protein*, tp, totprot], said: Total protein, typical: [4.5, 8.5]}
  bilirubin:
    <<: &bilirubin {of: blood, unit: mg/dL, range: [0, 60], molar_mass: 584.66, also_in: umol/L}
    names: [bilirubin*, bili, (t|tot) (.|) (bil|bili), tbil, tbili, totbili]
    said: Total bilirubin
    typical: [0.2, 8.0]
  direct_bilirubin:
    <<: *bilirubin
    names: [(direct|conjugated) (bilirubin|bili|fraction), "(bilirubin|bili) (,|) (direct|conjugated)", d (bil|bili), dbil, dbili]
    with_unit: [direct, conjugated]
    typical: [0.1, 4.0]
  ast:
    <<: &enzyme {of: blood, unit: U/L, range: [1, 50000], typical: [10, 400]}
    names: [ast, asat, sgot, aspartate (aminotransferase|amino transferase|transaminase), glutam* (oxaloacetic|oxaloacetate) transaminase]
  alt: {<<: *enzyme, names: [alt, alat, sgpt, gpt, alanine (aminotransferase|amino transferase|transaminase), glutam* (pyruvic|pyruvate) transaminase]}
  alkaline_phosphatase: {<<: *enzyme, names: [alkaline phosphatase*, alk (.|) (phos|phosphatase|p), alkphos, alp, alkp], said: Alkaline phosphatase}
  ggt: {<<: *enzyme, names: [ggt, ggtp, (gamma|γ|g) (gt|gtp), (gamma|γ|) glutamyl (transferase|transpeptidase), (gamma|γ|) glutamyltrans*]}

distractors: [Weight 72 kg, HbA1c 6.8%, Creatinine clearance 54 mL/min, Urine output 400 mL, Potassium chloride 20 mEq daily, INR 1.1]
