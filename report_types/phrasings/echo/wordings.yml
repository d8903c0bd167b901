# Synthetic: written and labelled by a language model.
synonyms:
  # Measures. Names that say "left ventricle" are kept apart from those that do not, which can also follow "RV".
  - [LVEF, LV EF, LV-EF, L.V.E.F., LV ejection fraction, left ventricular ejection fraction, left ventricle ejection fraction, left ventricular EF, EF (LV)]
  - [EF, ejection fraction, E.F., ejection fraction (EF), eject. fraction, ej. fraction]
  - [RVEF, RV EF, RV ejection fraction, right ventricular ejection fraction]
  - [GLS, global longitudinal strain, global longitudinal strain (GLS), global long. strain, GLPS, global longitudinal peak strain, global peak longitudinal strain, global longitudinal systolic strain, peak global longitudinal strain]
  - [LVGLS, LV GLS, LV-GLS, LV global longitudinal strain, left ventricular global longitudinal strain]
  - [RV free wall strain, RVFWS, RV FWLS, right ventricular free wall strain, RV free-wall longitudinal strain]
  - [IVSd, IVS(d), IVS-d, IVS diastole, IVSTd, IVS (diastolic), IVSD, diastolic septal thickness, end-diastolic septal thickness, interventricular septum in diastole]
  - [IVSs, IVS(s), IVS-s, IVS systole, IVSTs, IVS (systolic), systolic septal thickness]
  - [IVS, interventricular septum, inter-ventricular septum, IV septum, ventricular septum]
  - [LVPWd, PWd, LVPW(d), PWTd, LVPW diastole, diastolic posterior wall thickness]
  - [LVPW, posterior wall, LV posterior wall, post. wall]
  - [LVIDd, LVEDD, LVID(d), LV end-diastolic diameter, LV end-diastolic dimension]
  - [LVIDs, LVESD, LVDs, LVID(s), LV end-systolic diameter, LV end-systolic dimension]
  - [Vmax, V max, V-max, peak velocity, max velocity, maximum velocity, maximal velocity, peak vel, pk vel, Vpeak, peak systolic velocity, peak flow velocity]
  - [mean velocity, Vmean, V mean, mean vel]
  - [peak gradient, max gradient, maximum gradient, maximal gradient, peak PG, max PG, maxPG, PGmax, peak pressure gradient, peak grad, pk grad, peak instantaneous gradient, peak pressure drop, PPG]
  - [mean gradient, mean PG, meanPG, PGmean, MPG, mean pressure gradient, mean grad, mn grad, mean pressure drop, MG, Pmean]
  - [AVA, aortic valve area, AV area, AoV area, aortic valve area (AVA), aortic valve orifice area, Ao valve area]
  - [AVAi, AVA index, indexed AVA, AVA/BSA, iAVA, AVA indexed, indexed aortic valve area, aortic valve area index, AVA indexed to BSA]
  - [EOA, effective orifice area, effective orifice area (EOA)]
  - [EOAi, iEOA, indexed EOA, EOA index, indexed effective orifice area]
  - [MVA, mitral valve area, MV area, mitral orifice area]
  - [PHT, pressure half time, pressure half-time, pressure halftime, P1/2t, P1/2 time, P½t, pressure 1/2 time, pressure half-time (PHT)]
  - [VTI, TVI, velocity time integral, velocity-time integral]
  - [DVI, dimensionless index, Doppler velocity index, velocity ratio]
  - [EROA, ERO, effective regurgitant orifice area]
  - [deceleration time, decel time, DecT, DT]
  - [RVSP, RV systolic pressure, right ventricular systolic pressure]
  - [PASP, sPAP, PA systolic pressure, pulmonary artery systolic pressure]
  - [LAVI, LA volume index, left atrial volume index, indexed LA volume]
  - [continuity equation, continuity method, continuity eq]
  - [Simpson's biplane, biplane Simpson's, biplane method of discs, biplane method of disks, modified Simpson's, biplane MOD]
  # Lesions
  - [aortic stenosis, AS, aortic valve stenosis, AV stenosis, valvular aortic stenosis, aortic valvular stenosis, stenosis of the aortic valve, aortic stenosis (AS), AoV stenosis]
  - [aortic regurgitation, AR, AI, aortic insufficiency, aortic incompetence, aortic valve regurgitation, aortic valve insufficiency, AV regurgitation, aortic regurg, aortic valvular regurgitation, aortic regurgitation (AR), AoV regurgitation]
  - [mitral stenosis, MS, mitral valve stenosis, MV stenosis, mitral valvular stenosis, stenosis of the mitral valve, mitral stenosis (MS)]
  - [mitral regurgitation, MR, mitral insufficiency, mitral incompetence, mitral valve regurgitation, mitral valve insufficiency, MV regurgitation, mitral regurg, mitral valvular regurgitation, mitral regurgitation (MR)]
  - [tricuspid regurgitation, TR, tricuspid insufficiency, tricuspid incompetence, tricuspid valve regurgitation, tricuspid valve insufficiency, TV regurgitation, tricuspid regurg, tricuspid regurgitation (TR)]
  - [pulmonary regurgitation, PR, PI, pulmonic regurgitation, pulmonic insufficiency, pulmonary insufficiency, pulmonary incompetence, pulmonary valve regurgitation, pulmonic valve regurgitation, PV regurgitation]
  - [tricuspid stenosis, TS, tricuspid valve stenosis, TV stenosis]
  - [pulmonary stenosis, PS, pulmonic stenosis, pulmonary valve stenosis, pulmonic valve stenosis, PV stenosis]
  - [regurgitation, insufficiency, incompetence, regurg]
  - [paravalvular, perivalvular, paraprosthetic, periprosthetic, para-valvular]
  - [paravalvular leak, PVL, paraprosthetic leak, perivalvular leak, paravalvular regurgitation]
  - [LVH, LV hypertrophy, left ventricular hypertrophy, left ventricular hypertrophy (LVH), hypertrophy of the left ventricle, L.V.H.]
  - [RVH, RV hypertrophy, right ventricular hypertrophy]
  - [LV diastolic dysfunction, left ventricular diastolic dysfunction]
  - [diastolic dysfunction, diastolic impairment, diast. dysfunction, diastolic dysfxn]
  - [diastolic function, diastolic fxn, diast. function, diastolic performance]
  - [systolic function, systolic fxn, syst. function, systolic performance]
  - [SAM, systolic anterior motion]
  - [MAC, mitral annular calcification, mitral annulus calcification]
  - [RWMA, regional wall motion abnormality, segmental wall motion abnormality]
  # Valves and chambers
  - [aortic valve, AV, AoV, Ao valve]
  - [mitral valve, MV]
  - [pulmonary valve, pulmonic valve, PV]
  - [LVOT, LV outflow tract, left ventricular outflow tract, left ventricular outflow tract (LVOT), LV outflow, L.V.O.T.]
  - [RVOT, RV outflow tract, right ventricular outflow tract]
  - [left atrium, LA]
  - [trileaflet, tri-leaflet, three-leaflet, three-cusped, tricommissural]
  - [bicuspid aortic valve, BAV, bicuspid AV, bicuspid AoV]
  - [bioprosthetic, bio-prosthetic, biological prosthetic, tissue prosthetic]
  - [bioprosthesis, tissue prosthesis, biological prosthesis, bio-prosthesis]
  - [TAVR, TAVI, transcatheter AVR]
  - [AVR, aortic valve replacement]
  - [MVR, mitral valve replacement]
  - [calcified, calcific]
  - [pseudonormal, pseudo-normal, pseudonormalized, pseudonormalised]
  - [structurally normal, morphologically normal, anatomically normal, normal in structure]
  - [not well seen, not well visualized, not well visualised, poorly seen, poorly visualized, not clearly seen, suboptimally visualized, inadequately visualised, not well imaged]
  - [not assessed, not evaluated, not interrogated, not examined]
  - [within normal limits, WNL, within the normal range]
  # Units. "ms" is left out, because it would also match "MS".
  - [mmHg, mm Hg, mm of Hg, millimetres of mercury, millimeters of mercury, mm/Hg]
  - [m/s, m/sec, meters per second, metres per second, m/second, m.s-1]
  - [cm/s, cm/sec, centimeters per second, centimetres per second]
  - [cm2, cm², cm^2, sq cm, sq.cm, square centimeters, square centimetres, cm sq]
  - [cm2/m2, cm²/m², cm^2/m^2, sq cm/m2, cm2 per m2, sq cm/sq m]
  - [msec, msecs, milliseconds, millisec]
  - [millimeters, millimetres]
  - [centimeters, centimetres, cms]
  - [percent, per cent]
grades:
  # Valves
  - trace: [trace, trivial, minimal, physiologic, physiological]
    mild: [mild]
    mild_moderate: [mild to moderate, mild-moderate, mild-to-moderate, mild/moderate, mild - moderate, mild-mod]
    moderate: [moderate, mod]
    moderate_severe: [moderate to severe, moderate-severe, moderate-to-severe, moderate/severe, moderately severe, mod-severe, mod-sev]
    severe: [severe, very severe]
  - mild: [mildly]
    mild_moderate: [mildly to moderately, mild to moderately]
    moderate: [moderately]
    moderate_severe: [moderately to severely, moderate to severely]
    severe: [severely]
  # Wall thickness, as an adjective and as an adverb
  - mildly_increased: [mild, slight]
    moderately_increased: [moderate, mod]
    severely_increased: [severe, marked]
  - mildly_increased: [mildly, slightly]
    moderately_increased: [moderately]
    severely_increased: [severely, markedly]
  # Diastolic function
  - mild: [grade 1, grade I, grade one, grade-1, grade-I, gr 1, gr I, Gr. I]
    moderate: [grade 2, grade II, grade two, grade-2, grade-II, gr 2, gr II, Gr. II]
    severe: [grade 3, grade III, grade three, grade-3, grade-III, gr 3, gr III, grade 4, grade IV]
  - mild: [stage 1, stage I, type 1, type I]
    moderate: [stage 2, stage II, type 2, type II]
    severe: [stage 3, stage III, type 3, type III]
  - mild: [first degree, 1st degree]
    moderate: [second degree, 2nd degree]
    severe: [third degree, 3rd degree]
  - mild: [G1DD, DD1, DD I]
    moderate: [G2DD, DD2, DD II]
    severe: [G3DD, DD3, DD III]
  - mild: [impaired relaxation, abnormal relaxation, delayed relaxation, slow relaxation]
    moderate: [pseudonormal filling, pseudo-normal filling, pseudonormalization, pseudonormalisation]
    severe: [restrictive filling, restrictive LV filling, restrictive diastolic filling]
  - mild: [impaired relaxation pattern, abnormal relaxation pattern, delayed relaxation pattern]
    moderate: [pseudonormal pattern, pseudonormal filling pattern, pseudonormalized pattern]
    severe: [restrictive pattern, restrictive filling pattern]
earlier:
  - "On the study of 2019,"
  - "On the previous echo,"
  - "Previously,"
  - "Previously reported:"
  - "Prior study:"
  - "Prior echo (03/2021):"
  - "Last year's scan:"
  - "The last report read:"
  - "The earlier report stated:"
  - "At the last examination,"
  - "An outside echocardiogram from 2018 found:"
  - "Per outside records from last spring,"
  - "Old TTE:"
  - "Prev. TTE 11/06/20 -"
  - "Echo 2017:"
  - "In 2016,"
  - "Back in March 2020,"
  - "Two years ago,"
  - "Six months ago:"
  - "Eighteen months before this scan,"
  - "Before the operation last year,"
  - "On the old pre-operative study,"
  - "At the time of diagnosis in 2014,"
  - "During the previous admission,"
  - "On the referring hospital's earlier scan,"
  - "For comparison, the previous findings were:"
  - "For reference, last time:"
  - "Comparison study (12 Jan 2022):"
  - "Historical result:"
  - "From the prior report:"
  - "Copied from the 2021 report:"
  - "The preceding examination had shown:"
  - "In the former examination,"
  - "Earlier findings (05.09.2018):"
  - "When last scanned,"
  - "When we saw her a year ago,"
  - "At his visit three years back,"
  - "On your scan last winter,"
  - "The old TOE had recorded:"
  - "TEE of 8/2019:"
  - "Last known, from 2020:"
  - "Previous 2D echo dated 14/02/2019 s/o:"
  - "Past echo:"
  - "As documented in 2015,"
  - "According to an earlier discharge summary,"
  - "On the baseline study a year before,"
  - "Formerly,"
  - "PRIOR EXAM 04/17/2018:"
  - "Result of the previous control:"
  - "At last year's surveillance visit,"
  - "The scan before this one said:"
  - "Hx (echo, Oct 2022):"
