# Transthoracic echocardiograms: 18 fields. docs/report-types.md has the keys.
structures:
  valves:
    av: [(transvalvular|) aortic (valve|valv*|leaflet*|cusp*|position|), av, aov, ao, ao (valve|v), trans aortic,
         transaortic, (left|right|non) coronary (cusp*|leaflet*)]
    mv: [(anterior|posterior|) mitral (valve|valv*|leaflet*|position|), anterior and posterior mitral (valve|) leaflets,
         mv, m valve, transmitral, amvl, pmvl, aml, pml]
    tv: [tricuspid (valve|valves|leaflet*), tricuspid, tv, t valve]
    pv: [(pulmonic|pulmonary|pulm) (valve|valves|leaflet*|), transpulmon*, pv, p valve]
    lvot: [lvot, (lv|left ventricular|) outflow (tract|), lv (v 1|ot), subaortic, subvalv*]
    rvot: [rvot, (rv|right ventricular) outflow (tract|)]
    aorta: [aortic (root|arch|sinus*|isthmus|wall|knuckle|knob|dissection|aneurysm*|atheroma*|plaque*), aorta, ao root,
            root, coarctation, arch, sinotubular, (descending|ascending|abdominal|thoracic) aort*, isthmus, pa,
            (outflow|) graft, cannula, conduit, vsd, pda, asd, appendage, laa, ventricular septal defect, shunt,
            (mid|intra) (cavit*|ventricular), intracavit*, midcavit*,
            pulmonary (artery|arterial|vein*|venous|hypertension)]
    annulus: [annul*]
  chambers:
    lv: [left ventric*, left heart, lv, main (pumping|) chamber, (left and right|right and left) ventric*,
         biventricular]
    rv: [(right ventric*|rv) (walls|free wall|), right heart]
    atria: [(left|right) atri*, la, ra, atria, atrial, interatrial, (interatrial|atrial) sept*, ias, pericardi*, ivc]
    gallbladder: [gallbladder, gall bladder, gb, hida, cck]  # it has an ejection fraction too
  myocardium:
    walls: [(lv|left ventricular|) walls, heart muscle, (muscle|heart) (wall|walls)]
keywords:
  - [echo, echocardio*, ventricle*, pumping chamber, heart muscle, echodoppler, tte, tee, transthoracic,
     trans (esophageal|oesophageal), doppler, m mode]
  - [valve*, valvul*, valvar, (trans|para|peri|intra|sub) (valv*|prosthe*|aortic|mitral), leaflet*, (tri|bi) leaflet*,
     cusp*, bicuspid, commissur*, coapt*, raphe, chord (ae|al), annulus, mitral, tricuspid, pulmonic, bioprosthe*, aov,
     amvl, pmvl]
  - [aortic (steno*|regurg*|insuffic*|incompet*|scleros*|root|prosthe*|position),
     aortic (peak|mean|max*|vel*|vmax|grad*|area|jet|flow|and|:)]
  - [(left|right) (ventric*|atri*), biventricular, biatrial, interventricular, ventricular sept*, lv, lvh, clvh, lvot,
     lvid*, rv, ivs*, outflow tract]
  - [ef, lvef, fevi, e . f, ejection frac*, gls, lvgls, longitudinal strain,
     (systolic|diastolic) (dys|) (function|fxn|fn), diastolog*, diastolic (filling|grade|param*|indices), pseudonormal*,
     (impaired|abnormal|delayed) relaxation, filling pattern, lvdd, g (1|2|3) dd,
     (concentric|eccentric|septal) (hypertroph*|remodel*), septal (wall|) thickness, wall motion, hypokine*, akine*]
  - [(mean|peak|max|maximum) (pressure|) (grad*|pg|vel*), vmax, pht, half time, ava, avai, regurgitant, vena contracta]
  - [(av|mv) (:|area|peak|mean|max|vel*), avr, tavr, tavi, savr, bav, rhd,
     (no|trace|trivial|mild|mod|moderate|severe|critical) (as|ar|ai|mr|ms|tr)]
elsewhere: {heart: []}
qualifiers:
  view: [(2|3|4) (c|ch), a (2|3|4) c, psax, parasternal, apical, subcostal, cw, pw doppler, continuous wave, colour,
         color, spectral]
  technique: [of the jet, vti, tvi, cont, (5 / 6|) area length, (method of|) (discs|disks), mod (bp|sp), eyeball*,
              planimet*, quantitative, contrast, pisa, absolute]
  jet: [central, centrally, (posteriorly|anteriorly|laterally|medially|centrally|eccentrically) (directed|),
        (atrial|) functional, secondary, primary, isch(e|ae)mic, degenerative, residual,
        (holo|pan|late|mid|early) systolic, holosystolic, pansystolic, valvar, native]
  flow: ["low flow (,|) low gradient", lflg, paradoxical]
  extent: [significant*, h(e|ae)modynamically, focal, focally, diffuse, heavy, heavily, dense, densely, extensive*,
           asymmetrical]
  course: [stable, unchanged, persist*, new, worse, better]
usual: lv
foreign: gallbladder
other_studies: [hida, disida, cholescinti*, hepatobiliary (scan|scinti*|imaging|study|iminodiacetic), cck,
                cholecystokinin, kinevac, sincalide, biliary dyskinesia]
passing: [atria, annulus, lvot, rvot, aorta, gallbladder]
parts: [paravalvular, perivalvular, paraprosthetic, periprosthetic, transvalvular, transprosthetic, intravalvular]
ambiguous: [as, ms, ar, ai, pr, ps, ts, pi]
asides: [valsalva, exercise, dobutamine, stress, provo*, amyl, mcg, handgrip, post (pvc|extrasystol*|exercise), squat*,
         standing, pvc, post ectopic, expected, predicted, target]

abbreviations:
  # Findings
  as: aortic stenosis
  (ar|ai): aortic regurgitation
  ms: mitral stenosis
  (mr|fmr|dmr|imr): mitral regurgitation
  ts: tricuspid valve stenosis
  tr: tricuspid valve regurgitation
  ps: pulmonic stenosis
  (pr|pi): pulmonic regurgitation
  tr (ai|ar): trace aortic regurgitation
  tr mr: trace mitral regurgitation
  (lvh|clvh): lv hypertrophy
  rvh: rv hypertrophy
  (g 1 dd|g i dd): grade 1 diastolic dysfunction
  (g 2 dd|g ii dd): grade 2 diastolic dysfunction
  (g 3 dd|g iii dd): grade 3 diastolic dysfunction
  "(diastolic|diastole) :": "diastolic function :"
  diastolic and systolic function: diastolic function
  (central|eccentric|regurgitant) jet: regurgitation
  ca + +: calcified
  # Words that carry a grade
  competent: nil regurgitation
  (non stenotic|nonstenotic): nil stenosis
  no obstruction to (forward|) flow: nil stenosis
  (free|wide open) (ar|ai|aortic regurg*): severe aortic regurgitation
  (tight|tightly) (stenosis|stenosed|stenotic): severe stenosis
  tight (as|aortic stenosis): severe aortic stenosis
  tight (ms|mitral stenosis): severe mitral stenosis
  (small|slight) (amount|degree) of: mild
  (touch|hint|puff) of: trace
  # Valves
  (all|the|left sided|) (four|4|) (cardiac|heart|) valves: aortic valve and mitral valve
  (any|either|neither|left sided) (valve|valvular): aortic valve and mitral valve
  "a valve :": "aortic valve :"
  (bav|bicuspid valve): bicuspid aortic valve
  valve (is|appears|was) bicuspid: aortic valve is bicuspid
  valve (is|appears|was) (trileaflet|tri leaflet): aortic valve is trileaflet
  tricuspid (aortic valve|av|aov): trileaflet aortic valve
  three aortic (leaflet*|cusp*): trileaflet aortic valve
  (avr|tavr|tavi|savr|sapien|evolut|corevalve|perceval|acurate|navitor|myval|trifecta|inspiris): aortic prosthesis
  mvr: mitral prosthesis
  dvr: aortic and mitral prosthesis
  # A calcified annulus says nothing of the leaflets
  mac: mitral mac
  (annular|annulus) (calcifi*|calcium|thickening|fibrosis): mac
  calcified annul*: mac
  (calcifi*|thickened) (of|) (the|) (posterior|) mitral annul*: mitral mac
  mitral annulus (is|appears) (mildly|moderately|severely|heavily|) calcified: mitral mac
  # Measures
  (lvef|fevi|fevg|efbp): lv ef
  rvef: rv ef
  lvgls: lv gls
  (ava|avarea): aortic area
  (avai|iava|ava / bsa): aortic indexed area
  (mva|mvarea): mitral area
  (avmg|avmpg|aomg): aortic mean gradient
  (avvmax|avmax|aovmax|avpv|ajv): aortic vmax
  (ao|av) v 2 (max|): aortic vmax
  lv v 1 max: lvot vmax
  lv v 1 max pg: lvot max pg
  lvdd / (ds|lvds): lvid / lvesd

# These take a number or a grade, which then belongs to no field.
others:
  - (for|before) (a|an|) (transfemoral|surgical|urgent|elective|redo|) (tavi|tavr|avr|savr|mvr)
  - (tavi|tavr|avr|savr|mvr) (work up|workup|referral|assessment|evaluation|clinic|team|ct|pathway|candidate|mdt|meeting|conference|protocol|planning)
  - (cardiac|cine|contrast enhanced) mr
  - mr (signal|envelope|#|no|number|imag*|scan*|myelo*|angio*|arthro*|spectro*)
  - av (block|node|nodal|conduction|dissociation|fistula|malformation|delay|interval)
  - [hypertrophic (obstructive|) cardiomyopath*, disease, murmur, calcium score, (dec|deceleration|acceleration) time]
  - [sam, systolic anterior (motion|movement), flow reversal, closure, coaptation, doming, flail, (e|a) wave]
  - [size, dimension*, diameter, diam, cavity, chamber*, volume*, mass, dilat*, enlarg*, function, functioning,
     contractility]
  - [systolic (function|dysfunction|pressure), systolic, (wall|) motion, hypokine*, mobility, opening, excursion, opens,
     inflow]
  - [pressure*, rvsp, pasp, pap, rap, tapse, bsa, hr, fs, (shortening|emptying) fraction, fractional shortening, dvi,
     (dimensionless|volume|mass|cardiac) index, effusion]
  - [lvid*, lvedd, lvesd, lvd*, edv, esv, lvpw*, pw, pwd, pwt, posterior wall (thickness|), ivss, ivs (es), ivs (s),
     ivs (s|systol*), lavi, rwt]
  - [relative wall thickness, ivs (/|:) (lv|) pw ratio, ratio, (septal|medial|lateral) e, e / a, e / e,
     (e|a) (wave|) (velocity|vmax|vel), decel*, dt, dp / dt, peak (e|a), mean (velocity|vel), vmean]
  - [eroa, ero, regurgitant (orifice area|orifice|volume|fraction), jet (area|width|), vena contracta,
     (body|) surface area, fractional area]
  - [(ar|ai|regurgitant|regurgitation) (peak|max|) (vmax|velocity|vel),
     (free wall|reservoir|circumferential|radial) (longitudinal|) strain]
  - [mac, lipomatous hypertrophy]
  - [vegetation*, prolapse, position, septal (motion|flattening|bounce),
     (chordal|chordae|subvalvular) (thickening|calcifi*|)]
  - restrictive (vsd|asd|pda|cardiomyopathy|leaflet*|motion|opening|ventricular)

fields:
  ejection_fraction:
    of: lv
    unit: "%"
    range: [5, 95]
    names: [ef, ejection fraction, fraction of ejection, injection fraction, e . f, (ejection|ej) (frac|fraction)]
    with_unit: [hfp ef, hfr ef, hfmr ef, (systolic|pump) (function|fxn|fn|performance|dysfunction)]
    said: [LVEF, EF, Ejection fraction, LV ejection fraction, Estimated EF]
    said_under_heading: [ejection fraction, EF (biplane)]
    typical: [15, 75]
  global_longitudinal_strain:
    of: lv
    unit: "%"
    range: [-40, -1]
    names: [gls, (global|) (longitudinal|) (peak|) (systolic|) strain, longitudinal global strain, glps, gpls, glpss]
    said: [GLS, Global longitudinal strain, LV strain]
    typical: [-24, -7]
  ivs_thickness:
    of: lv
    unit: cm
    range: [0.2, 4]
    names: [ivsd, (ivs|ivsd) (thickness|), ivst, ivsth, ivstd, swt,
            (interventricular|ventricular|iv|) (septum|septal) (wall|) (thickness|),
            inter ventricular sept(um|al) (thickness|), anteroseptum]
    said: [IVSd, IVS, Septal thickness, Interventricular septum]
    said_under_heading: [diastolic septal thickness, septum]
    typical: [0.6, 2.1]
  lvot_peak_velocity:
    of: lvot
    unit: m/s
    range: [0.2, 7]
    names: &velocity [(peak|max|maximum|maximal|pk|) (systolic|jet|flow|) (velocity|velocities|vel|speed), top speed,
                      peak flow, vmax, v max, vpeak, (max|peak) v, v 2 max, pkv]
    # As in "a peak gradient of 41 mmHg (3.2 m/s)".
    with_unit: &peak [itself, peak, max, peaks, peaking, (forward|) flow, (peak|max|maximum|) (gradient*|pg)]
    said: [LVOT Vmax, LVOT peak velocity]
    typical: [0.6, 1.6]
  lvot_peak_gradient:
    of: lvot
    unit: mmHg
    range: [0, 250]
    names: [(peak|max|maximum|maximal|pk|) (instantaneous|systolic|resting|) (pressure|) (gradient*|grad|pg), ppg, pmax,
            dpmax, dp max, maxpg, pgmax, (peak|max|pk)]
    with_unit: [*velocity, peaking, obstruction]
    said: [LVOT peak gradient, LVOT max PG]
    typical: [2, 40]
  av_peak_velocity:
    of: av
    unit: m/s
    range: [0.4, 8]
    names: *velocity
    with_unit: *peak
    said: [AV Vmax, AV peak velocity, Peak aortic velocity]
    said_under_heading: [peak velocity, Vmax]
    typical: [1.0, 5.2]
  av_mean_gradient:
    of: av
    unit: mmHg
    range: [0, 150]
    names: [(mean|mn) (systolic|transvalvular|) (pressure|doppler|) (gradient*|grad|pg|drop|difference),
            (average|medium) (pressure|) gradient, mean, mn, pmean, dpmean, dp mean, mg, mpg, meanpg, pgmean,
            (gradient|pg|grad) mean]
    said: [AV mean gradient, Aortic mean gradient, AoV mean PG]
    said_under_heading: [mean gradient, mean PG]
    typical: [3, 60]
  av_area:
    of: av
    unit: cm2
    range: [0.1, 7]
    names: &area [(valve|valvular|orifice|effective orifice|effective|opening|) area, eoa]
    with_unit: &surface [surface, orifice]
    said: [AVA, Aortic valve area, AV area]
    said_under_heading: [valve area, valve area by continuity, area]
    typical: [0.5, 3.2]
  av_area_index:
    of: av
    unit: cm2/m2
    range: [0.05, 4]
    names: [*area, (indexed|index) (valve|) (area|eoa|to bsa|), (valve|) (area|eoa) (index|indexed|/ bsa), eoai, ieoa]
    with_unit: *surface
    said: [AVA index, Indexed aortic valve area]
    said_under_heading: [indexed area, indexed valve area]
    typical: [0.25, 1.65]
  ai_pressure_half_time:
    of: av
    unit: ms
    range: [50, 1500]
    names: [(pressure|) half time, (pressure|) halftime, pht, p (1 / 2|½) (t|time|), t 1 / 2, p½t, t½]
    said: [AI PHT, AR pressure half-time]
    said_under_heading: [pressure half-time, PHT]
    typical: [180, 750]

  av_stenosis: &stenosis
    of: av
    classes: &graded [none, trace, mild, mild_moderate, moderate, moderate_severe, severe, present]
    vague: present
    signs:
      - names: [stenosis, stenotic, stenoses, stenosed, sten, restenosis, narrowed, narrowing]
        present: present
        absent: none
    said: [Aortic stenosis, Aortic valve stenosis, AS]
    said_under_heading: stenosis
    drawn: &grades [none, none, none, mild, mild_moderate, moderate, moderate_severe, severe]
  av_regurgitation: &regurgitation
    of: av
    classes: *graded
    vague: present
    signs:
      - names: [regurg*, regurge, insufficiency, insufficien*, insuff, incompetence, incompeten*, reflux,
                (back|backward) flow, backflow, pvl,
                (paravalvular|perivalvular|paraprosthetic|) (leak|leaks|leaking|leaky|leakage)]
        present: present
        absent: none
        grades: {trace_mild: trace}
    said: [Aortic regurgitation, Aortic insufficiency, AR]
    said_under_heading: [regurgitation, regurgitation, insufficiency]
    worded: {trace: [trace, trace, trivial, physiologic]}
    drawn: [*grades, trace, trace]
  mv_stenosis: {<<: *stenosis, of: mv, said: [Mitral stenosis, Mitral valve stenosis]}
  mv_regurgitation: {<<: *regurgitation, of: mv, said: [Mitral regurgitation, Mitral insufficiency, MR]}

  av_structure:
    of: av
    classes: [prosthetic, bicuspid, thickened, normal, tricuspid, not_well_seen]
    first_applies: true
    said: [Aortic valve]
    said_under_heading: valve
    sentences:
      prosthetic: [A bioprosthesis is well seated, There is a mechanical prosthesis]
      bicuspid: [Bicuspid, The valve is bicuspid with thickened leaflets]
      thickened: [Trileaflet with calcified leaflets, The leaflets are mildly thickened, The valve is sclerotic]
      normal: [Structurally normal, Three leaflets of normal appearance, The leaflets appear normal]
      tricuspid: [Trileaflet, The valve is trileaflet]
      not_well_seen: [Not well visualized, The valve is poorly seen]
    worded: {thickened: [thickened, calcified, sclerotic], tricuspid: trileaflet}
    signs:
      - &prosthetic
        names: [prosthe*, bioprosthe*, mechanical, replacement, replaced, magna ease, tilting disc, homograft,
                transcatheter, porcine, bovine, st jude, (tissue|artificial|biological|metallic|metal) valve, xenograft,
                perimount, carbomedics, on x]
        present: prosthetic
      - {names: [bicuspid, bi cuspid, bicommissural, (two|2) cusp*, bivalve], present: bicuspid}
      - &thickened
        names: [thickened, thickening, thick, sclerotic, sclerosis, sclerosed, calcif*, fibrocalcific, fibrotic,
                sclerocalcific, fibrosclero*, fibrosis, calcinosis, sclerodegenerat*]
        present: thickened
        grades: {normal: normal}
      - &leaflets
        names: (leaflet*|cusp*) (is|are|was|were|appear*) (mildly|moderately|severely|slightly|) (thickened|calcified)
        present: thickened
      - &normal
        names: [itself, structur*, morpholog*, leaflet*, cusp*, appearance, anatomy, valve]
        grades: {normal: normal, not_seen: not_well_seen}
      - {names: [trileaflet, tri leaflet, (three|3) (thin|) (leaflet*|cusp*), tricuspid, trifoliate, tricommissural,
                 tri commissural, trivalve, tricusp, (cusps|leaflets) (:|=) (3|three)], present: tricuspid,
                 grades: {normal: normal}}
  mv_structure:
    of: mv
    classes: [prosthetic, rheumatic, myxomatous, tethered, thickened, normal, not_well_seen]
    first_applies: true
    said: [Mitral valve]
    said_under_heading: valve
    sentences:
      prosthetic: [A mechanical prosthesis is in place, Bioprosthetic valve]
      rheumatic: [Rheumatic deformity with thickened leaflets]
      myxomatous: [Myxomatous leaflets with prolapse]
      tethered: [The leaflets are tethered]
      thickened: [The leaflets are mildly thickened, Thickened leaflets]
      normal: [Structurally normal, Normal leaflets, The leaflets appear normal]
    signs:
      - *prosthetic
      - {names: [rheumatic, hockey stick, rhd], present: rheumatic}
      - {names: [myxoma*, myxoid, barlow*], present: myxomatous}
      - {names: [tether*, tented, tenting], present: tethered}
      - [*thickened, *leaflets]
      - {of: annulus, names: [calcif*, thickened, thickening, sclerosis]}  # these say nothing of the leaflets
      - *normal

  lv_diastolic_function:
    of: lv
    classes: [normal, mild, moderate, severe, present]
    vague: present
    said: [Diastolic function, LV diastolic function]
    worded:
      mild: [grade I dysfunction, impaired relaxation, mildly abnormal]
      moderate: [grade II dysfunction, pseudonormal, grade 2]
      severe: [grade III dysfunction, restrictive]
      present: [abnormal]
    sentences:
      normal: [Normal diastolic function]
      mild: [Grade I diastolic dysfunction, There is an impaired relaxation pattern]
      moderate: [Grade II diastolic dysfunction, The filling pattern is pseudonormal]
      severe: [Grade III diastolic dysfunction, The filling pattern is restrictive]
      present: [There is diastolic dysfunction]
    signs:
      - names: [diastolic (lv|left ventricular|) (dysfunction|dysfn|dysfxn|dysf|impairment|abnormality|failure), dd,
                lvdd]
        present: present
        absent: normal
        grades: &diastolic {grade_1: mild, grade_2: moderate, grade_3: severe, grade_4: severe}
      - names: [(diastolic|diast) (lv|left ventricular|ventricular|) (func*|fn|fx|fxn|filling),
                diastolic (parameters|indices|pattern|profile|performance), diastology, filling pattern]
        grades: {<<: *diastolic, mild: mild, moderate: moderate, severe: severe, abnormal: present, decreased: present}
      - {names: [relaxation], grades: {<<: *diastolic, abnormal: mild, normal: normal}}
      - {names: [(delayed|slow|prolonged) relaxation, relaxation (type|pattern),
                 (trouble|disorder|disturbance|impairment|alteration|abnormality) of (lv|) relaxation,
                 relaxation (abnormality|impairment|defect|disturbance|disorder|delay)], present: mild}
      - {names: [pseudonormal*, pseudo normal*], present: moderate}
      - {names: [restrictive, restricted (pattern|filling)], present: severe}
  lv_wall_thickness:
    of: lv
    classes: [normal, mildly_increased, moderately_increased, severely_increased, increased, decreased]
    vague: increased
    said: [LV wall thickness, Left ventricular wall thickness]
    said_under_heading: wall thickness
    sentences:
      normal: [The walls are of normal thickness, There is no hypertrophy]
      mildly_increased: [There is mild concentric hypertrophy, Mild LVH]
      moderately_increased: [Moderate concentric hypertrophy, There is moderate LVH]
      severely_increased: [Severe asymmetric hypertrophy, There is severe left ventricular hypertrophy]
      increased: [Concentric LVH, Hypertrophy is present]
    signs:
      - of: [lv, walls]
        names: [hypertrophy, hypertrophied, hypertrophic, (thickened|thick) (myocardium|heart muscle), thick walled,
                (thickened|thick) (lv|) wall, wall (is|) thickened, wall thickening, ash]
        present: increased
        absent: normal
        grades: &thicker {mild: mildly_increased, moderate: moderately_increased, severe: severely_increased}
      - {of: walls, names: [thickened, thick], present: increased, absent: normal, grades: *thicker}
      - {of: walls, names: [thin, thinned], present: decreased}
      - {of: walls, names: itself, grades: {normal: normal}}
      - of: [lv, walls]
        names: [wall thickness*, thickness, (myocardial|parietal) thickness*]
        grades: {decreased: decreased, mild: mildly_increased, moderate: moderately_increased, severe: severely_increased}
      - {names: [(thin|thinned) (lv|) wall, wall thinning, wall (is|was) (thin|thinned), thin walled],
                 present: decreased}

headings: {lv: [Left ventricle, LV], av: [Aortic valve, Aortic valve, AV], mv: [Mitral valve, Mitral valve, MV]}

# One with a colon is a section of its own.
distractors:
  ["Mild tricuspid regurgitation", "TR Vmax 2.6 m/s", "RVSP 34 mmHg", "LVIDd 4.8 cm", "LVPWd 1.0 cm",
   "No pericardial effusion", "Left atrium is mildly dilated", "Aortic root 3.3 cm", "MV mean gradient 3 mmHg",
   "Trace pulmonic regurgitation", "Normal right ventricular size and function", "TAPSE 19 mm",
   "PV peak velocity 0.9 m/s", "RVEF 45%", "Tricuspid valve: Peak velocity 2.8 m/s. There is mild regurgitation",
   "TRICUSPID VALVE: Structurally normal. No stenosis", "Pulmonic valve: Not well visualized. Trace regurgitation",
   "Right ventricle: Normal size and wall thickness", "Pericardium: No effusion", "Atria: Both are moderately enlarged",
   "Technique: 2D, color and spectral Doppler", "No regional wall motion abnormality", "Image quality was limited",
   "Heart rate 72 bpm", "AV peak gradient 31 mmHg"]

cues:
  historical:
    - before: [cath, catheterization, catheterisation, ventriculogram, ventriculography, lv gram]
      scope: clause
    - headings: [antenatal, prenatal, baseline]
    - before: [chart lists, chart says, old records, summary quotes, <study> ... trimester]
      scope: sentence
    - before: [<study> on admission, <study> at presentation, baseline <study>, at baseline, <study> last week,
               <study> last month]
      scope: sentence
    - after: [on admission, at presentation, at baseline]
      scope: phrase
  planned:
    - before: [heart team for, referred for, refer ... for]
  indication:
    - before: [replacement ... for, repair ... for, surgery ... for, avr ... for, mvr ... for, tavi ... for,
               tavr ... for, implantation ... for, annuloplasty ... for, valvotomy ... for, valvuloplasty ... for,
               placed for, prosthesis ... for, <time> old ... with]
      scope: until_verb
