# Synthetic wordings with their values. Any other field is silent, and one of "?" is not checked.
"Bedside echo: EF ~25%, 2+ MR, mod-sev AS (AVA 0.9, MG 35).":
  {ejection_fraction: 25, av_mean_gradient: 35, av_area: 0.9, av_stenosis: moderate_severe, mv_regurgitation: "?"}
"TTE: nl LV fxn (EF 55), mild cLVH, G1DD, sclerotic AoV w/o stenosis, tr MR.":
  {ejection_fraction: 55, av_stenosis: none, mv_regurgitation: trace, av_structure: thickened, lv_diastolic_function: mild, lv_wall_thickness: mildly_increased}
"Her echo showed good biventricular function with an ejection fraction of around sixty per cent and only a trivial leak through the mitral valve.":
  {ejection_fraction: 60, mv_regurgitation: trace}
"The scan confirms a heavily calcified, severely narrowed aortic valve with a peak velocity of 4.6 m/s, a mean drop of 52 mmHg and an area of 0.6 cm2.":
  {av_peak_velocity: 4.6, av_mean_gradient: 52, av_area: 0.6, av_stenosis: severe, av_structure: thickened}
"2D Echo s/o concentric LVH, Gr I LVDD, sclerotic AV, no AS/AR, LVEF-60%.":
  {ejection_fraction: 60, av_stenosis: none, av_regurgitation: none, av_structure: thickened, lv_diastolic_function: mild, lv_wall_thickness: increased}
"ECHO: RHD, severe MS (MVA 0.9 cm2), moderate MR, mild AR, normal LV function (EF: 58%).":
  {ejection_fraction: 58, av_regurgitation: mild, mv_stenosis: severe, mv_regurgitation: moderate, mv_structure: rheumatic}
"Echo - Severe calcific AS, PG/MG 88/54 mmHg, AVA 0.7 sq cm, conc LVH, EF 55%.":
  {ejection_fraction: 55, av_mean_gradient: 54, av_area: 0.7, av_stenosis: severe, av_structure: thickened, lv_wall_thickness: increased}
"Echocardiography revealed a left ventricular ejection fraction (LVEF) of 32%, an interventricular septal thickness of 17 mm, and moderate mitral and aortic regurgitation.":
  {ejection_fraction: 32, ivs_thickness: 1.7, av_regurgitation: moderate, mv_regurgitation: moderate}
"Transthoracic echocardiography demonstrated a dilated right ventricle, ejection fraction 60%, and severe tricuspid regurgitation.":
  {ejection_fraction: 60}
"Left atrium: dilated. EF 45%.": {ejection_fraction: 45}
"Right ventricle: mildly dilated. EF 45%.": {}
"Mitral valve normal. He had a total knee replacement in May and takes omeprazole for reflux.": {mv_structure: normal}
"Aortic valve trileaflet. Carotid duplex: 60% stenosis on the left with calcified plaque.": {av_structure: tricuspid}
"Mild MR. Chronic venous insufficiency. Adrenal insufficiency on hydrocortisone 10 mg.": {mv_regurgitation: mild}
"Known aortic stenosis and renal insufficiency.": {av_stenosis: present}
"Echo showed mild AR, and the angiogram showed severe stenosis of the LAD.": {av_regurgitation: mild}
"Echo showed a normal mitral valve while he was on mechanical ventilation.": {mv_structure: normal}
"The aortic valve is normal. Endoscopy showed a mild stricture with regurgitation of food.": {av_structure: normal}
"Gallbladder ejection fraction was 20% on the HIDA scan.": {}
"There is no evidence of aortic valve stenosis, but the valve does leak moderately.":
  {av_stenosis: none, av_regurgitation: moderate}
"The aortic valve is bicuspid. It is neither stenotic nor leaking.":
  {av_stenosis: none, av_regurgitation: none, av_structure: bicuspid}
"Mitral valve: leaflets are thin and pliable; trace central jet.": {mv_regurgitation: trace, mv_structure: "?"}
"Aortic valve: three thin cusps that open fully. No regurgitant flow.":
  {av_regurgitation: none, av_structure: tricuspid}
"LV systolic function is moderately impaired (Simpson's biplane 38%).": {ejection_fraction: 38}
"Severely impaired LV (EF<20%). Restrictive filling. Functional MR, at least moderate.":
  {ejection_fraction: 20, mv_regurgitation: moderate, lv_diastolic_function: severe}
"LV wall thickness: mild concentric increase.": {lv_wall_thickness: mildly_increased}
"The walls of the left ventricle are moderately thickened.": {lv_wall_thickness: moderately_increased}
"The left ventricle is not hypertrophied.": {lv_wall_thickness: normal}
"Left ventricular hypertrophy of mild degree. Diastolic dysfunction, relaxation type.":
  {lv_diastolic_function: mild, lv_wall_thickness: mildly_increased}
"Diastolic function shows a pattern of impaired relaxation.": {lv_diastolic_function: mild}
"Diastolic dysfunction (grade 2).": {lv_diastolic_function: moderate}
"Diastolic dysfunction grade: 2": {lv_diastolic_function: moderate}
"Diastolic function: Grade I/III.": {lv_diastolic_function: mild}
"Stage 1 diastolic dysfunction.": {lv_diastolic_function: mild}
"Mitral inflow is consistent with abnormal LV relaxation.": {lv_diastolic_function: mild}
"Normal LV size, systolic and diastolic function.": {lv_diastolic_function: normal}
"Both systolic and diastolic functions are normal.": {lv_diastolic_function: normal}
"Reduced LV compliance, grade I.": {lv_diastolic_function: "?"}
"AV: peak 3.8 m/s, mean 34, area 1.0, DI 0.27.": {av_peak_velocity: 3.8, av_mean_gradient: 34, av_area: 1}
"AV Vmax/MG/AVA: 4.1 m/s / 42 mmHg / 0.8 cm2": {av_peak_velocity: 4.1, av_mean_gradient: 42, av_area: 0.8}
"Peak and mean aortic gradients were 64 and 38 mmHg.": {av_mean_gradient: 38}
"Transaortic gradients 70/41 mmHg (peak/mean).": {av_mean_gradient: 41}
"The gradient across the aortic valve is 55 mmHg peak and 31 mmHg mean.": {av_mean_gradient: 31}
"Aortic valve gradient (max/mean): 48/27 mmHg": {av_mean_gradient: 27}
"AS: severe, mean PG 48. AR: mild. MS: none. MR: mild-mod.":
  {av_mean_gradient: 48, av_stenosis: severe, av_regurgitation: mild, mv_stenosis: none, mv_regurgitation: mild_moderate}
"MR mild, AR trivial, TR moderate, no AS or MS.":
  {av_stenosis: none, av_regurgitation: trace, mv_stenosis: none, mv_regurgitation: mild}
"Mild MR/TR, trace AI.": {av_regurgitation: trace, mv_regurgitation: mild}
"Mild MR and AR.": {av_regurgitation: mild, mv_regurgitation: mild}
"Mild regurgitation of the mitral, aortic and tricuspid valves.": {av_regurgitation: mild, mv_regurgitation: mild}
"The mitral and tricuspid valves leak mildly.": {mv_regurgitation: mild}
"Valves: structurally normal.": {av_structure: normal, mv_structure: normal}
"All valves are normal in structure and function.": {av_structure: normal, mv_structure: normal}
"Bioprosthetic AVR in situ, well seated, MG 11 mmHg, no PVL.":
  {av_mean_gradient: 11, av_regurgitation: none, av_structure: prosthetic}
"A normally functioning tilting-disc prosthesis sits in the mitral position.": {mv_structure: prosthetic}
"Post-TAVI echo: mean gradient 8 mmHg, mild paravalvular leak, EF 55%.":
  {ejection_fraction: 55, av_mean_gradient: 8, av_regurgitation: mild, av_structure: prosthetic}
"Flail posterior mitral leaflet with torrential anteriorly directed regurgitation.":
  {mv_regurgitation: severe, mv_structure: "?"}
"Myxomatous degeneration of both mitral leaflets with prolapse and moderate-to-severe insufficiency.":
  {mv_regurgitation: moderate_severe, mv_structure: myxomatous}
"The aortic valve could not be seen clearly.": {av_structure: not_well_seen}
"Aortic valve: suboptimally visualized.": {av_structure: not_well_seen}
"Aortic sclerosis without stenosis. Mitral annular calcification with mild regurgitation.":
  {av_stenosis: none, mv_regurgitation: mild, av_structure: thickened}
"Degenerative changes of aortic valve with mild insufficiency.": {av_regurgitation: mild, av_structure: "?"}
"Aortic valve: tricuspid, cusps fibrotic, insufficiency I degree.": {av_structure: thickened, av_regurgitation: "?"}
"GLS was mildly reduced at -15.2%.": {global_longitudinal_strain: -15.2}
"Average peak systolic longitudinal strain: minus 12 percent.": {global_longitudinal_strain: -12}
"LV strain (GLS avg) = 14.1%": {global_longitudinal_strain: -14.1}
"IVS/PW 14/12 mm.": {ivs_thickness: 1.4}
"IVSd/LVIDd/PWd: 1.3/4.6/1.1 cm": {ivs_thickness: 1.3}
"The septum was 2.1 cm thick and the resting outflow gradient 64 mmHg, rising to 110 on Valsalva.":
  {ivs_thickness: 2.1, lvot_peak_gradient: 64}
"Asymmetric septal hypertrophy (max 19 mm) with SAM and an LVOT gradient of 45 mmHg.":
  {lvot_peak_gradient: 45, lv_wall_thickness: increased, ivs_thickness: "?"}
"LVOT Vmax 1.1, AV Vmax 2.9, LVOT diam 2.1.": {lvot_peak_velocity: 1.1, av_peak_velocity: 2.9}
"Aortic insufficiency is moderate (pressure half-time 340 msec).":
  {ai_pressure_half_time: 340, av_regurgitation: moderate}
"The pumping function of your heart (ejection fraction) is 40%, which is a bit lower than normal.":
  {ejection_fraction: 40}
"EF by Simpson's method came to 47%.": {ejection_fraction: 47}
"EF visually in the 35-40% range.": {ejection_fraction: 37.5}
"EF was calculated, using the modified Simpson rule, as 44%.": {ejection_fraction: 44}
"The ejection fraction, which is difficult to judge because of the arrhythmia, is about 50%.": {ejection_fraction: 50}
"A 45% ejection fraction was found.": {ejection_fraction: 45}
"HFrEF (EF 25%), severe functional MR.": {ejection_fraction: 25, mv_regurgitation: severe}
"LV-EF 52 %, IVSd 13 mm, AI I°, MI II°.":
  {ejection_fraction: 52, ivs_thickness: 1.3, av_regurgitation: "?", mv_regurgitation: "?"}
"Cardiac ultrasound: the interventricular septum is thickened (13 mm), left ventricular diastolic function is reduced, mild mitral valve reflux.":
  {ivs_thickness: 1.3, mv_regurgitation: mild, lv_diastolic_function: present, lv_wall_thickness: "?"}
"Heart ultrasound shows aortic valve calcification with a small amount of regurgitation.":
  {av_structure: thickened, av_regurgitation: "?"}
"Echo: no LVH, no AS, trivial MR, mild AR.":
  {av_stenosis: none, av_regurgitation: mild, mv_regurgitation: trace, lv_wall_thickness: normal}
"There is aortic stenosis of moderate severity.": {av_stenosis: moderate}
"The degree of mitral regurgitation is judged to be severe.": {mv_regurgitation: severe}
"Mitral regurgitation, which is eccentric and wall-hugging, appears severe.": {mv_regurgitation: severe}
"Aortic stenosis is in the severe range.": {av_stenosis: severe}
"Colour Doppler shows a moderate jet of aortic incompetence.": {av_regurgitation: moderate}
"Mixed aortic valve disease (moderate stenosis, mild regurgitation).": {av_stenosis: moderate, av_regurgitation: mild}
"Moderate mixed mitral stenosis and regurgitation.": {mv_stenosis: moderate, mv_regurgitation: moderate}
"Mitral valve\n  Leaflets: thickened\n  Stenosis: no\n  Regurgitation: yes, mild":
  {mv_stenosis: none, mv_regurgitation: mild, mv_structure: thickened}
"AORTIC VALVE ...... calcified\nMITRAL VALVE ...... normal": {av_structure: thickened, mv_structure: normal}
"LVEF ___%. Mild ___ regurgitation.": {ejection_fraction: unread}
"LVEF [**Numeric**]%.": {ejection_fraction: unread}
"Ejection fraction: severely reduced.": {ejection_fraction: unread}
"The aortic valve is quadricuspid.": {av_structure: unread}
"Diastolic function is markedly deranged.": {lv_diastolic_function: "?"}
"ef 30-35 percent, moderate mr, severe as, ava 0.7":
  {ejection_fraction: 32.5, av_area: 0.7, av_stenosis: severe, mv_regurgitation: moderate}
"AVA (VTI) 0.84 cm², AVAi 0.45 cm²/m², AV mean PG 39 mmHg": {av_mean_gradient: 39, av_area: 0.84, av_area_index: 0.45}
"The valve area by continuity is 0.9 cm2 (0.5 cm2/m2), consistent with severe aortic stenosis.":
  {av_area: 0.9, av_area_index: 0.5, av_stenosis: severe}
"Severe AS with a mean of 46 and a peak of 78.": {av_mean_gradient: 46, av_stenosis: severe}
"Aortic jet velocity 3.3 m/s.": {av_peak_velocity: 3.3}
"Velocity across aortic valve 1.4 m/s, across LVOT 0.9 m/s.": {lvot_peak_velocity: 0.9, av_peak_velocity: 1.4}
"No LVOT obstruction (peak gradient 6 mmHg).": {lvot_peak_gradient: 6}
"Stress: LVEF 70%. Mean aortic gradient 45 mmHg.\nRest: LVEF 55%.": {ejection_fraction: 55}
"Concentric remodelling. Normal wall thickness.": {lv_wall_thickness: normal}
"LV hypertrophy: absent. Diastolic dysfunction: absent.": {lv_diastolic_function: normal, lv_wall_thickness: normal}
"Moderate LV hypertrophy, mild RV hypertrophy.": {lv_wall_thickness: moderately_increased}
"Thickened aortic and mitral valves, both with mild regurgitation.":
  {av_regurgitation: mild, mv_regurgitation: mild, av_structure: thickened, mv_structure: thickened}
"The mitral valve apparatus is normal. The aortic valve has normal morphology and mobility.":
  {av_structure: normal, mv_structure: normal}
"Aortic valve - NAD. Mitral valve - NAD.": {av_structure: normal, mv_structure: normal}
"Her mitral valve is rheumatic and tightly stenosed.": {mv_stenosis: severe, mv_structure: rheumatic}
"Mitral leaflets are pulled apically (tenting) with moderate secondary regurgitation.":
  {mv_regurgitation: moderate, mv_structure: tethered}
"Echo: EF 55%, moderate AS. CT chest: calcified granuloma, thickened pleura. Spirometry: restrictive pattern.":
  {ejection_fraction: 55, av_stenosis: moderate}
"Thanks for seeing Mr B. His echo (12 March) - LV moderately impaired, EF 35-40%, mod MR, AV sclerosis only. He takes bisoprolol 5mg and has severe hip OA.":
  {ejection_fraction: 37.5, mv_regurgitation: moderate, av_structure: thickened}
"Problem list: 1. Severe aortic stenosis (AVA 0.7, mean gradient 48) 2. Moderate carotid stenosis 3. GORD":
  {av_mean_gradient: 48, av_area: 0.7, av_stenosis: severe}
"Cardiac: murmur on exam; TTE w/ bicuspid valve, peak 3.1 m/s, mean 22, mild AI. Renal: Cr 1.4, mild insufficiency.":
  {av_peak_velocity: 3.1, av_mean_gradient: 22, av_regurgitation: mild, av_structure: bicuspid}
"Resident: What did the echo show?\nAttending: The EF is about thirty percent and the mitral valve is leaking severely.":
  {ejection_fraction: 30, mv_regurgitation: severe}
"Mitral regurgitation? Moderate.\nAortic stenosis? None.": {av_stenosis: none, mv_regurgitation: moderate}
"ef: 52\nav_mean_gradient: 18\nav_stenosis: mild\nmitral_regurgitation: trace":
  {ejection_fraction: 52, av_mean_gradient: 18, av_stenosis: mild, mv_regurgitation: trace}
"LVEF=48%|IVSD=12mm|AV_VMAX=2.1m/s|MR=MILD|AR=NONE":
  {ejection_fraction: 48, ivs_thickness: 1.2, av_peak_velocity: 2.1, av_regurgitation: none, mv_regurgitation: mild}
"{\"lvef\": 55, \"ivsd_mm\": 11, \"aortic_stenosis\": \"mild\", \"mitral_regurgitation\": \"none\"}":
  {ejection_fraction: 55, ivs_thickness: 1.1, av_stenosis: mild, mv_regurgitation: none}
"**LVEF:** 40%\n**Aortic valve:** calcified, *moderate* stenosis\n## Mitral valve\n- mild regurgitation":
  {ejection_fraction: 40, av_stenosis: moderate, mv_regurgitation: mild, av_structure: thickened}
"The patient's echocardiogram demonstrated preserved systolic function (ejection fraction, 64%), mild left ventricular hypertrophy, and a calcified trileaflet aortic valve with a mean transvalvular gradient of 44 mm Hg and a calculated valve area of 0.8 cm2 (Figure 2).":
  {ejection_fraction: 64, av_mean_gradient: 44, av_area: 0.8, av_structure: thickened, lv_wall_thickness: mildly_increased}
"Echocardiography showed severe LV dysfunction (LVEF: 18%) with mild-moderate mitral and tricuspid regurgitations.":
  {ejection_fraction: 18, mv_regurgitation: mild_moderate}
"On echo the heart muscle was severely thickened (septum 24 mm) with obstruction to outflow at rest (70 mmHg).":
  {ivs_thickness: 2.4, lv_wall_thickness: severely_increased, lvot_peak_gradient: "?"}
"His heart scan showed that the aortic valve is severely narrowed. The pump is working at 50%.":
  {av_stenosis: severe, ejection_fraction: "?"}
"ECHO (portable) : Conc. LVH, No RWMA, LVEF - 55 %, Grade I DD, Sclerosed AV, Trivial MR/TR, No AS/AR, No PE/clot/veg.":
  {ejection_fraction: 55, av_stenosis: none, av_regurgitation: none, mv_regurgitation: trace, av_structure: thickened, lv_diastolic_function: mild, lv_wall_thickness: increased}
"Echo - DCM, global LV hypokinesia, severe LVSD (EF 22%), Gr III DD, Mod. MR, Mild AR.":
  {ejection_fraction: 22, av_regurgitation: mild, mv_regurgitation: moderate, lv_diastolic_function: severe}
"Mitral valve: AML doming, PML restricted, commissural fusion, consistent with rheumatic disease. Severe stenosis.":
  {mv_stenosis: severe, mv_structure: rheumatic}
"Aortic valve is tri-leaflet, and opens normally.": {av_structure: tricuspid}
"The aortic valve is trileaflet and structurally normal.": {av_structure: normal}
"Aortic valve: trileaflet, mild calcification of the cusps, with no gradient.": {av_structure: thickened}
"Aortic valve with 3 leaflets, thin, with good opening, without reflux.":
  {av_regurgitation: none, av_structure: tricuspid}
"Mitral valve with preserved opening and discrete reflux.": {mv_regurgitation: "?", mv_structure: "?"}
"Left ventricle with preserved dimensions and parietal thickness. Ejection fraction 67% (Teichholz).":
  {ejection_fraction: 67, lv_wall_thickness: normal}
"Left ventricle of normal size with walls of increased thickness.": {lv_wall_thickness: increased}
"Left ventricle: wall thickness at upper limit of normal.": {lv_wall_thickness: normal}
"LV walls are of normal thickness.": {lv_wall_thickness: normal}
"Mild-to-moderate concentric LVH.": {lv_wall_thickness: "?"}
"Mildly increased LV wall thickness and grade 1 diastolic impairment.":
  {lv_diastolic_function: mild, lv_wall_thickness: mildly_increased}
"The LV is thin-walled and dilated.": {lv_wall_thickness: decreased}
"Transmitral flow of type delayed relaxation.": {lv_diastolic_function: mild}
"Diastolic pattern: pseudonormalisation.": {lv_diastolic_function: moderate}
"LV diastolic function is mildly impaired.": {lv_diastolic_function: mild}
"There is moderate diastolic dysfunction with elevated filling pressures.": {lv_diastolic_function: moderate}
"Diastolic function is preserved.": {lv_diastolic_function: normal}
"No evidence of diastolic dysfunction.": {lv_diastolic_function: normal}
"Normal diastolic filling for age.": {lv_diastolic_function: normal}
"AS with a peak velocity of 4.2 m/s and a mean gradient of 44 mmHg, severe by all criteria.":
  {av_peak_velocity: 4.2, av_mean_gradient: 44, av_stenosis: "?"}
"Aortic stenosis, severe. Mitral insufficiency, mild.": {av_stenosis: severe, mv_regurgitation: mild}
"Aortic valve stenosis and insufficiency, both mild.": {av_stenosis: mild, av_regurgitation: mild}
"Mild aortic and mitral regurgitation with no stenosis of either valve.":
  {av_stenosis: none, av_regurgitation: mild, mv_stenosis: none, mv_regurgitation: mild}
"Moderate aortic stenosis with mild regurgitation and a normal mitral valve.":
  {av_stenosis: moderate, av_regurgitation: mild, mv_structure: normal}
"Normal mitral valve and moderately stenotic aortic valve.": {av_stenosis: moderate, mv_structure: normal}
"There is trace regurgitation through an otherwise normal mitral valve.":
  {mv_regurgitation: trace, mv_structure: normal}
"Mitral: mild leak. Aortic: mild narrowing.": {av_stenosis: mild, mv_regurgitation: mild}
"Severe prosthetic mitral valve stenosis with a mean gradient of 14 mmHg.":
  {mv_stenosis: severe, mv_structure: prosthetic}
"A 23 mm Magna Ease in the aortic position functions normally, mean gradient 12.":
  {av_mean_gradient: 12, av_structure: prosthetic}
"Mechanical aortic and mitral valves with normal gradients.": {av_structure: prosthetic, mv_structure: prosthetic}
"The aortic valve has been replaced.": {av_structure: prosthetic}
"Aortic valve area index 0.48.": {av_area_index: 0.48}
"AVA 0.9 cm2, indexed to BSA 0.5 cm2/m2.": {av_area: 0.9, av_area_index: 0.5}
"Aortic valve Vmax 412 cm/s, Pmax/Pmean 68/41 mmHg.": {av_peak_velocity: 4.12, av_mean_gradient: 41}
"AoV 3.9 m/s, 61/36 mmHg.": {av_peak_velocity: 3.9, av_mean_gradient: "?"}
"Peak aortic jet velocity, mean pressure gradient and aortic valve area were 4.5 m/s, 50 mmHg and 0.6 cm2, respectively.":
  {av_peak_velocity: 4.5, av_mean_gradient: 50, av_area: 0.6}
"LVOT: Vmax 1.0 m/s, PG 4 mmHg. AV: Vmax 2.0 m/s, PG 16, MG 9.":
  {lvot_peak_velocity: 1, lvot_peak_gradient: 4, av_peak_velocity: 2, av_mean_gradient: 9}
"The peak gradient through the outflow tract was 30 mmHg.": {lvot_peak_gradient: 30}
"Resting LVOT gradient 12 mmHg, provoked 58 mmHg.": {lvot_peak_gradient: 12}
"Septum 12, posterior wall 11, EF 60.": {ejection_fraction: 60, ivs_thickness: 1.2}
"Septal wall thickness in diastole was 1.4 cm.": {ivs_thickness: 1.4}
"The interventricular septum was hypertrophied at 18 mm.": {ivs_thickness: 1.8, lv_wall_thickness: "?"}
"AR with P1/2t of 420 ms": {ai_pressure_half_time: 420, av_regurgitation: present}
"Moderate AR (T1/2 390 ms).": {ai_pressure_half_time: 390, av_regurgitation: moderate}
"GLS −17 % (normal < −18).": {global_longitudinal_strain: -17}
"Strain imaging gives a global value of -14%.": {global_longitudinal_strain: -14}
"EF has improved to 45% from 25%.": {ejection_fraction: 45}
"EF down from 60 to 40%.": {ejection_fraction: 40}
"EF 55% (was 30% in 2019).": {ejection_fraction: 55}
"His brother has a bicuspid aortic valve. The patient's own valve is trileaflet with no aortic stenosis.":
  {av_stenosis: none, av_structure: tricuspid}
"She is being worked up for TAVI. Echo: severe AS, calcified valve.": {av_stenosis: severe, av_structure: thickened}
"Echo today - LV good. Valves fine. No effusion.": {av_structure: "?", mv_structure: "?"}
"TOE: P2 prolapse with severe MR; aortic valve normal.": {mv_regurgitation: severe, av_structure: normal}
"LV function is at the lower limit of normal, with an estimated EF of 50 to 55 percent. There is no significant valvular disease.":
  {ejection_fraction: 52.5}
"Normal sized left atrium and ventricle with ejection fraction of 65%.": {ejection_fraction: 65}
"Pericardial effusion, small. Ejection fraction 60%.": {ejection_fraction: 60}
"Right heart is dilated. Ejection fraction is 55%.": {ejection_fraction: 55}
"Severe pulmonary hypertension and RV dilatation, EF 65%.": {ejection_fraction: 65}
"The aortic root is 4.5 cm and the valve is bicuspid with moderate insufficiency.":
  {av_regurgitation: moderate, av_structure: bicuspid}
"Mitral annular calcification causing mild stenosis.": {mv_stenosis: mild}
"Heavy MAC. Leaflets thickened. Mild MR.": {mv_regurgitation: mild, mv_structure: thickened}
"SAM of the mitral valve with moderate regurgitation.": {mv_regurgitation: moderate}
"No MR, AR or TR.": {av_regurgitation: none, mv_regurgitation: none}
"MR++ AR+": {av_regurgitation: "?", mv_regurgitation: "?"}
"Nil significant AS. Nil AR.": {av_regurgitation: none, av_stenosis: "?"}
"AS - absent; AR - grade II; MR - Gr I": {av_stenosis: none, av_regurgitation: "?", mv_regurgitation: "?"}
"Echo normal apart from mild MR.": {mv_regurgitation: mild}
"Aortic cusps - mildly thickened; mitral leaflets - normal.": {av_structure: thickened, mv_structure: normal}
"The valves were not well seen.": {av_structure: not_well_seen, mv_structure: not_well_seen}
"Poor views of the aortic valve.": {av_structure: not_well_seen}
"I saw Mrs K in the falls clinic. She has a loud murmur and an echo was arranged, which shows a tight aortic valve: peak gradient 82, mean 51, area 0.6. The ventricle is thick but contracts well (EF 65%). Her MRI shows marked spinal canal narrowing.":
  {ejection_fraction: 65, av_mean_gradient: 51, av_area: 0.6, av_stenosis: "?", av_structure: "?", lv_wall_thickness: "?"}
"Known aortic stenosis. He has diabetes and gout, and lives with his wife. Repeat study: peak velocity 4.3 m/s, mean gradient 46 mmHg.":
  {av_peak_velocity: 4.3, av_mean_gradient: 46, av_stenosis: present}
"Echo two weeks ago showed an EF of 40%. The aortic valve is calcified with moderate stenosis. There is mild MR.":
  {ejection_fraction: 40, av_stenosis: moderate, mv_regurgitation: mild, av_structure: thickened}
"Transplant work-up. Echo: EF 58%, mild LVH, valves unremarkable. Duplex: iliac velocities 1.4 m/s. Portal gradient 12 mmHg.":
  {ejection_fraction: 58, av_structure: normal, mv_structure: normal, lv_wall_thickness: mildly_increased}
"Stroke work-up: carotids <50% stenosis bilat; TTE EF 60-65%, G1DD, no PFO, mild AI; A1c 6.1%, LDL 130.":
  {ejection_fraction: 62.5, av_regurgitation: mild, lv_diastolic_function: mild}
"Insurance APS summary: echo 03/2026 EF 55, trace MR, trace TR, LV wall 1.1, aortic valve normal. Build 5.10/190.":
  {ejection_fraction: 55, mv_regurgitation: trace, av_structure: normal, ivs_thickness: "?"}
"Nursing handover: bed 4, Mr T, echo done this am - EF 30%, severe MR, for cardiology r/v. Frusemide 40mg IV given.":
  {ejection_fraction: 30, mv_regurgitation: severe}
"Hi Sam, just read the echo on your pt. Pump's fine (EF 60ish), aortic valve's a bit calcified but no real stenosis, mitral leaks a little.":
  {ejection_fraction: 60, av_structure: thickened, av_stenosis: "?", mv_regurgitation: "?"}
"The autopsy was preceded by echocardiography, in which the ejection fraction had been 20 per cent and the mitral regurgitation severe.":
  {ejection_fraction: 20, mv_regurgitation: severe}
"Echocardiographic findings were as follows: LVEF, 38%; IVS, 15 mm; GLS, -9.8%; E/e', 18; AVA, 1.4 cm2.":
  {ejection_fraction: 38, global_longitudinal_strain: -9.8, ivs_thickness: 1.5, av_area: 1.4}
"Table 1. Echo\nVariable\tValue\nLVEF (%)\t44\nSeptal thickness (mm)\t16\nMean AV gradient (mmHg)\t21\nMR grade\tModerate":
  {ejection_fraction: 44, ivs_thickness: 1.6, av_mean_gradient: 21, mv_regurgitation: moderate}
"Field 12 Ejection fraction: 35\nField 13 Aortic stenosis: Yes\nField 14 Aortic insufficiency: Trivial/Trace\nField 15 Mitral stenosis: No":
  {ejection_fraction: 35, av_stenosis: present, av_regurgitation: trace, mv_stenosis: none}
"Aortic Valve Disease: Yes\n  Stenosis: Yes   Area: 0.7   Mean Gradient: 44\n  Insufficiency: Mild":
  {av_mean_gradient: 44, av_area: 0.7, av_stenosis: present, av_regurgitation: mild}
"Degree of AS: (x) severe ( ) moderate ( ) mild": {av_stenosis: severe}
"MR: [ ] none [x] mild [ ] moderate [ ] severe": {mv_regurgitation: mild}
"Aortic valve: calcific degeneration with restricted opening, severe stenosis, slight regurgitation. Mitral valve: sclerotic, slight regurgitation.":
  {av_stenosis: severe, av_regurgitation: mild, mv_regurgitation: mild, av_structure: thickened, mv_structure: thickened}
"Good LV function. Aortic valve sclerotic, not stenosed. Mitral valve competent.":
  {av_stenosis: none, mv_regurgitation: none, av_structure: thickened}
"LV not dilated, not hypertrophic. Global contractility good, EF 62%.":
  {ejection_fraction: 62, lv_wall_thickness: normal}
"Hypertrophic left ventricle with EF at 70 %, relaxation disorder.":
  {ejection_fraction: 70, lv_diastolic_function: mild, lv_wall_thickness: increased}
"Left ventricle is concentrically hypertrophied, severely so.": {lv_wall_thickness: "?"}
"Severe septal hypertrophy.": {lv_wall_thickness: severely_increased}
"Mild basal septal thickening.": {lv_wall_thickness: "?"}
"Increased LV wall thickness (moderate).": {lv_wall_thickness: moderately_increased}
"Wall thickness: upper normal. Diastolic function: abnormal, grade II.":
  {lv_diastolic_function: moderate, lv_wall_thickness: normal}
"Type 1 diastolic dysfunction.": {lv_diastolic_function: mild}
"Diastolic dysfunction of the first degree.": {lv_diastolic_function: mild}
"LV diastolic dysfunction, restrictive pattern.": {lv_diastolic_function: severe}
"Impaired LV relaxation with normal filling pressure.": {lv_diastolic_function: mild}
"Filling is restrictive.": {lv_diastolic_function: severe}
"Grade 2 LV diastolic dysfunction with raised LAP.": {lv_diastolic_function: moderate}
"E/A reversal s/o Grade I diastolic dysfunction.": {lv_diastolic_function: mild}
"No diastolic abnormality.": {lv_diastolic_function: normal}
"Normal systolic and diastolic LV function.": {lv_diastolic_function: normal}
"Aortic valve is tricuspid and mildly thickened with good opening.": {av_structure: thickened}
"AV tricuspid. MV normal. TV normal.": {av_structure: tricuspid, mv_structure: normal}
"Functionally bicuspid aortic valve (Sievers 1).": {av_structure: bicuspid}
"The AV appears trileaflet, although not all cusps are well seen.": {av_structure: tricuspid}
"Mitral valve leaflets are thin with normal excursion.": {mv_structure: "?"}
"Mitral valve is grossly normal in structure.": {mv_structure: normal}
"Mitral prolapse (Barlow) with late-systolic moderate MR.": {mv_regurgitation: moderate, mv_structure: myxomatous}
"Mitral valve shows hockey-stick appearance, MVA 1.1, mod MS.": {mv_stenosis: moderate, mv_structure: rheumatic}
"St Jude MVR functioning normally. Native aortic valve mildly calcified.":
  {av_structure: thickened, mv_structure: prosthetic}
"Status post TAVR with a well-seated valve, mean gradient 9 mmHg, trace paravalvular regurgitation.":
  {av_mean_gradient: 9, av_regurgitation: trace, av_structure: prosthetic}
"Moderate to severe eccentric aortic regurgitation with holodiastolic flow reversal; PHT 260 ms.":
  {ai_pressure_half_time: 260, av_regurgitation: moderate_severe}
"There is at most mild aortic stenosis.": {av_stenosis: mild}
"There is no more than trivial mitral regurgitation.": {mv_regurgitation: trace}
"Mitral regurgitation is not present. Aortic regurgitation is not seen.":
  {av_regurgitation: none, mv_regurgitation: none}
"Without evidence of mitral or aortic stenosis.": {av_stenosis: none, mv_stenosis: none}
"Aortic valve without stenosis and with minimal insufficiency.": {av_stenosis: none, av_regurgitation: trace}
"No aortic stenosis, moderate aortic regurgitation.": {av_stenosis: none, av_regurgitation: moderate}
"No pericardial effusion, mild MR.": {mv_regurgitation: mild}
"No RWMA, EF 60%, no MR, AR mild.": {ejection_fraction: 60, av_regurgitation: mild, mv_regurgitation: none}
"Aortic stenosis has progressed and is now severe.": {av_stenosis: severe}
"The mitral regurgitation has improved from severe to mild.": {mv_regurgitation: mild}
"Very severe AS (Vmax 5.4 m/s, MPG 72 mmHg, AVA 0.4 cm2/0.23 cm2/m2).":
  {av_peak_velocity: 5.4, av_mean_gradient: 72, av_area: 0.4, av_area_index: 0.23, av_stenosis: severe}
"AV peak vel = 287 cm/sec; AV mean grad = 19.3 mm Hg; LVOT peak vel = 96 cm/sec":
  {lvot_peak_velocity: 0.96, av_peak_velocity: 2.87, av_mean_gradient: 19.3}
"Ao V2 max: 310 cm/sec Ao mean PG: 22 mmHg AVA(I,D): 1.2 cm2 LV V1 max: 98 cm/sec":
  {lvot_peak_velocity: 0.98, av_peak_velocity: 3.1, av_mean_gradient: 22, av_area: 1.2}
"EF(MOD-bp): 57.2 % IVSd: 0.92 cm AI P1/2t: 512 msec":
  {ejection_fraction: 57.2, ivs_thickness: 0.92, ai_pressure_half_time: 512}
"The maximal transaortic velocity was 4.0 m/s and the mean pressure difference 39 mmHg.":
  {av_peak_velocity: 4, av_mean_gradient: 39}
"Flow through the aortic valve is accelerated to 2.4 m/s.": {av_peak_velocity: 2.4}
"The velocity in the outflow tract is 1.1 m/s and through the aortic valve 3.5 m/s.":
  {lvot_peak_velocity: 1.1, av_peak_velocity: 3.5}
"Left ventricular outflow gradient at rest was 55 mm Hg, increasing to 90 mm Hg with provocation.":
  {lvot_peak_gradient: 55}
"Aortic valve opening area by planimetry 0.9 cm2.": {av_area: 0.9}
"The aortic orifice is calculated at 0.75 square centimetres.": {av_area: 0.75}
"LV ejection fraction is visually 45, by biplane 47%.": {ejection_fraction: "?"}
"The ejection fraction is preserved at approximately 55 to 60 percent.": {ejection_fraction: 57.5}
"Systolic function is severely depressed, EF in the 20s.": {ejection_fraction: 24.5}
"LVEF could not be calculated.": {}
"Ejection fraction normal.": {}
"Ejection fraction 45 mL.": {ejection_fraction: unread}
"Global LV strain is impaired (-11%).": {global_longitudinal_strain: -11}
"Speckle tracking: GLS -13.5 %, apical sparing.": {global_longitudinal_strain: -13.5}
"Septal thickness was increased to 1.9 cm.": {ivs_thickness: 1.9, lv_wall_thickness: "?"}
"Ventricular septum 0.9, posterior wall 0.9.": {ivs_thickness: 0.9}
"IVS 11/15 mm (d/s)": {ivs_thickness: 1.1}
"Nasal septum deviated 4 mm to the left. Echo normal EF 60%.": {ejection_fraction: 60}
"Back strain 2 weeks ago. Echo: EF 55%.": {ejection_fraction: 55}
"Echo: no AS. AI software flagged the ECG as abnormal.": {av_stenosis: none}
"Ms. Jones had an echo: mild AS. Mr Smith, her surgeon, is aware.": {av_stenosis: mild}
"Severe AS, declined AVR.": {av_stenosis: severe}
"Severe AS; TAVI is planned for next month.": {av_stenosis: severe}
"Morbidity meeting, case 2. 79F. Pre-op echo had shown moderate AS. On the table, TOE found severe aortic stenosis (mean 48 mmHg), EF 35% and moderate MR.":
  {ejection_fraction: 35, av_mean_gradient: 48, av_stenosis: severe, mv_regurgitation: moderate}
"Dear Dr Rao, your patient underwent echocardiography at our centre. LV is of normal size & shows mild concentric hypertrophy. LV systolic function is normal, LVEF being 62%. Aortic valve is sclerosed, without any stenosis. Mild MR is noted. Kindly do the needful.":
  {ejection_fraction: 62, av_stenosis: none, mv_regurgitation: mild, av_structure: thickened, lv_wall_thickness: mildly_increased}
"ECHO SUMMARY\n1) Dilated LV with global hypokinesia\n2) LVEF~30%\n3) Moderate MR (secondary)\n4) Aortic valve normal\n5) Grade-III diastolic dysfunction":
  {ejection_fraction: 30, mv_regurgitation: moderate, av_structure: normal, lv_diastolic_function: severe}
"LV | EF 48 % | IVSd 13 mm\nAV | calcified | Vmax 3.1 m/s | mean 22 mmHg | mild AR\nMV | normal | trace MR":
  {ejection_fraction: 48, ivs_thickness: 1.3, av_peak_velocity: 3.1, av_mean_gradient: 22, av_regurgitation: mild, mv_regurgitation: trace, av_structure: thickened, mv_structure: normal}
"Valve      Structure    Stenosis   Regurg\nAortic     Calcified    Moderate   Mild\nMitral     Normal       -          Trace":
  {av_stenosis: moderate, av_regurgitation: mild, mv_regurgitation: trace, av_structure: thickened, mv_structure: normal, mv_stenosis: "?"}
"Measurement, Value, Unit\nLVEF, 57, %\nIVSd, 1.0, cm\nAV Vmax, 1.6, m/s":
  {ejection_fraction: 57, ivs_thickness: 1, av_peak_velocity: 1.6}
"- **Ejection fraction**: 35–40%\n- **Aortic valve**: bicuspid; moderate regurgitation\n- **Mitral valve**: normal":
  {ejection_fraction: 37.5, av_regurgitation: moderate, av_structure: bicuspid, mv_structure: normal}
"ejection_fraction = 0.42\nmitral_regurg = \"moderate\"\naortic_valve = \"tricuspid, calcified\"":
  {ejection_fraction: 42, mv_regurgitation: moderate, av_structure: thickened}
"[00:12] So looking at the left ventricle, um, the EF is, I'd say, about forty percent. [00:31] And the aortic valve, it's, uh, heavily calcified, mean gradient of thirty-eight.":
  {ejection_fraction: 40, av_mean_gradient: 38, av_structure: thickened}
"This letter is to request authorization for TAVR. The member has severe symptomatic aortic stenosis, with an aortic valve area of 0.7 cm2, a mean gradient of 45 mmHg and an LVEF of 55%.":
  {ejection_fraction: 55, av_mean_gradient: 45, av_area: 0.7, av_stenosis: severe}
"Cardiac rehab intake. Dx: NSTEMI s/p PCI to the RCA (90% stenosis). EF 45% by echo. Mild MR. Target HR 110.":
  {ejection_fraction: 45, mv_regurgitation: mild}
"Donor echo: structurally normal heart, EF 60%, septum 9 mm, no valvular regurgitation.":
  {ejection_fraction: 60, ivs_thickness: 0.9, av_regurgitation: "?", mv_regurgitation: "?"}
"Dialysis summary: dry weight 71 kg, UF 2.5 L, fistula stenosis 50%. Annual echo: severe concentric LVH, EF 50%, calcified mitral annulus, mild AS.":
  {ejection_fraction: 50, av_stenosis: mild, lv_wall_thickness: severely_increased}
"Left ventricular function was good with an estimated ejection fraction in excess of 60%.": {ejection_fraction: 60}
"The left ventricle is mildly hypertrophied with preserved ejection fraction (58%) and impaired relaxation.":
  {ejection_fraction: 58, lv_diastolic_function: mild, lv_wall_thickness: mildly_increased}
"Mild stenosis and severe regurgitation of a rheumatic mitral valve.":
  {mv_stenosis: mild, mv_regurgitation: severe, mv_structure: rheumatic}
"Valvular findings: mild aortic, trace mitral and moderate tricuspid insufficiency.":
  {av_regurgitation: mild, mv_regurgitation: trace}
"Mitral valve: Stenosis - nil, Regurgitation - mild, Prolapse - nil": {mv_stenosis: none, mv_regurgitation: mild}
"Moderately severe AS.": {av_stenosis: moderate_severe}
"AS mod-severe w/ MG 36, AVA 0.95.": {av_mean_gradient: 36, av_area: 0.95, av_stenosis: moderate_severe}
"Critical aortic stenosis with gradients of 110/70 mmHg (peak/mean).": {av_mean_gradient: 70, av_stenosis: severe}
"Aortic gradients: 45 peak, 26 mean.": {av_mean_gradient: 26}
"Aortic valve mean pressure gradient (MPG) of 32 mmHg and maximum velocity (Vmax) of 3.6 m/s.":
  {av_peak_velocity: 3.6, av_mean_gradient: 32}
"Aortic valve area (AVA) was 0.82 cm2 and indexed AVA 0.44 cm2/m2.": {av_area: 0.82, av_area_index: 0.44}
"Left ventricular outflow tract (LVOT) peak gradient was 72 mmHg.": {lvot_peak_gradient: 72}
"Global longitudinal strain (GLS) was reduced to −10.2%.": {global_longitudinal_strain: -10.2}
"Interventricular septum (IVS) measured 2.2 cm.": {ivs_thickness: 2.2}
"Severe aortic stenosis (AS) and moderate mitral regurgitation (MR) were found.":
  {av_stenosis: severe, mv_regurgitation: moderate}
"There was no left ventricular hypertrophy (LVH).": {lv_wall_thickness: normal}
"The heart valves were normal.": {av_structure: normal, mv_structure: normal}
"Echo showed normal LV thickness and function.": {lv_wall_thickness: normal}
"Diastolic function grade 2 (pseudonormal).": {lv_diastolic_function: moderate}
"Mild (grade I) diastolic dysfunction.": {lv_diastolic_function: mild}
"Diastolic relaxation is impaired.": {lv_diastolic_function: mild}
"Advanced diastolic dysfunction with restrictive physiology.": {lv_diastolic_function: severe}
"Left ventricular diastolic function is impaired.": {lv_diastolic_function: present}
"Mitral valve is thickened and domes in diastole, typical of rheumatic disease.": {mv_structure: rheumatic}
"Mitral valve billowing and redundant, myxomatous. Regurgitation mild to moderate.":
  {mv_regurgitation: mild_moderate, mv_structure: myxomatous}
"Aortic valve is markedly calcific with reduced cusp separation.": {av_structure: thickened}
"Age related degenerative calcification of the aortic valve, no significant gradient.": {av_structure: thickened}
"Aortic valve: normal appearance, no stenosis, no regurgitation. Pulmonary valve: mild regurgitation. Pericardium: normal.":
  {av_stenosis: none, av_regurgitation: none, av_structure: normal}
"Trace AI and MR.": {av_regurgitation: trace, mv_regurgitation: trace}
"Only physiological mitral and tricuspid regurgitation.": {mv_regurgitation: trace}
"There is a mild degree of aortic valve incompetence.": {av_regurgitation: mild}
"Significant aortic stenosis is present.": {av_stenosis: present}
"Echo (limited): LV fxn grossly nl, EF >50, mod conc LVH, AoV poorly seen, no MR.":
  {ejection_fraction: 50, mv_regurgitation: none, av_structure: not_well_seen, lv_wall_thickness: moderately_increased}
"No change in the moderate aortic stenosis.": {av_stenosis: moderate}
"Stable mild AR.": {av_regurgitation: mild}
"Heart failure is defined by an EF under 40%. His echocardiogram showed an LVEF of 25% and moderate MR.":
  {ejection_fraction: 25, mv_regurgitation: moderate}
"Guidelines recommend AVR for severe AS with a mean gradient above 40 mmHg. Her mean aortic gradient is 22 mmHg and the stenosis is moderate.":
  {av_mean_gradient: 22, av_stenosis: moderate}
"We discussed that the mitral regurgitation, currently moderate, may progress to severe.": {mv_regurgitation: moderate}
"Nuclear stress: EF 62%. Echo: EF 55%, mild LVH.": {lv_wall_thickness: mildly_increased, ejection_fraction: "?"}
"HPI: 70M with dyspnea.\nData: Echo (yesterday): LVEF 30%, severe MR.\nA/P: HFrEF, start sacubitril 24 mg. Severe MR, refer for clip.":
  {ejection_fraction: 30, mv_regurgitation: severe}
"Past medical history: hypertension, gout.\nInvestigations: echocardiogram - EF 52%, bicuspid aortic valve, mild AR.":
  {ejection_fraction: 52, av_regurgitation: mild, av_structure: bicuspid}
"A 45-year-old man with fever presented to us. Transthoracic echocardiography revealed a bicuspid aortic valve with a vegetation and severe aortic regurgitation; the ejection fraction was 58%. He underwent aortic valve replacement.":
  {ejection_fraction: 58, av_regurgitation: severe, av_structure: "?"}
"Follow-up echocardiography showed recovery of the ejection fraction to 55% and only trivial mitral regurgitation.":
  {ejection_fraction: 55, mv_regurgitation: trace}
"Repeat TTE: EF now 50% (up from 35%), MR now mild.": {ejection_fraction: 50, mv_regurgitation: mild}
"Evaluation of the aortic valve shows moderate stenosis. Assessment of the mitral valve reveals mild regurgitation.":
  {av_stenosis: moderate, mv_regurgitation: mild}
"Doppler interrogation of the aortic valve gives a peak velocity of 2.8 m/s. Colour flow mapping of the mitral valve shows trace regurgitation.":
  {av_peak_velocity: 2.8, mv_regurgitation: trace}
"Findings are consistent with mild aortic stenosis. Probable bicuspid aortic valve.":
  {av_stenosis: mild, av_structure: "?"}
"Likely severe AS, though gradients may be underestimated.": {av_stenosis: severe}
"Most recent echo: EF 35%, moderate MR.": {ejection_fraction: 35, mv_regurgitation: moderate}
"Last echo showed EF 35% and moderate MR.": {mv_regurgitation: "?", ejection_fraction: "?"}
"Outside echo reviewed today: EF 45%, mild AS.": {ejection_fraction: 45, av_stenosis: mild}
"Echo on 3/14/2026: EF 50%, mild MR.": {ejection_fraction: 50, mv_regurgitation: mild}
"Echo (Jan 2026) showed an EF of 48% with mild LVH.": {ejection_fraction: 48, lv_wall_thickness: mildly_increased}
"An echocardiogram in March showed an EF of 48%.": {ejection_fraction: 48}
"Echo obtained for murmur showed moderate aortic stenosis.": {av_stenosis: moderate}
"An echo was requested for breathlessness, and there is severe mitral regurgitation with an EF of 60%.":
  {ejection_fraction: 60, mv_regurgitation: severe}
"Mother's echo: EF 60%, mild MR. Fetal heart rate 140.": {ejection_fraction: 60, mv_regurgitation: mild}
"Donor heart: EF 65%, no LVH.": {ejection_fraction: 65, lv_wall_thickness: normal}
"Your husband's scan shows an ejection fraction of 30%.": {ejection_fraction: "?"}
"There is no reason to think the mild mitral regurgitation matters.": {mv_regurgitation: mild}
"Despite a normal EF (60%), GLS is reduced (-14%).": {ejection_fraction: 60, global_longitudinal_strain: -14}
"LV not dilated, EF 55%, aortic valve not stenotic, mitral valve mildly regurgitant.":
  {ejection_fraction: 55, av_stenosis: none, mv_regurgitation: mild}
"No thrombus or vegetation; aortic valve thickened.": {av_structure: thickened}
"No effusion, thickened mitral leaflets, mild MR.": {mv_regurgitation: mild, mv_structure: thickened}
"No clot, sclerotic aortic valve, diastolic dysfunction present.":
  {av_structure: thickened, lv_diastolic_function: present}
"Without significant change, there is moderate MR.": {mv_regurgitation: moderate}
"Non-dilated hypertrophied left ventricle.": {lv_wall_thickness: increased}
"Non-rheumatic mitral regurgitation, moderate.": {mv_regurgitation: moderate}
"Non-obstructive hypertrophic cardiomyopathy with a septum of 18 mm.": {ivs_thickness: 1.8, lv_wall_thickness: "?"}
"Aortic valve bicuspid, mitral valve not well seen.": {av_structure: bicuspid, mv_structure: not_well_seen}
"MR present, AR absent.": {av_regurgitation: none, mv_regurgitation: present}
"Severe AS and LVH.": {av_stenosis: severe, lv_wall_thickness: "?"}
"Severe AS, MR.": {av_stenosis: severe, mv_regurgitation: "?"}
"Moderate TR, aortic stenosis, EF 50%.": {ejection_fraction: 50, av_stenosis: "?"}
"Normal LV, AS with mean gradient 30.": {av_mean_gradient: 30, av_stenosis: present}

# Letters and measures that are of something else
"Echo: EF 55%.\nDictated by J. Jones, MS": {ejection_fraction: 55}
"Echo: EF 55%, read by Ann Lee, MD, MS": {ejection_fraction: 55}
"Echo: EF 55%, mild MR. MR brain was normal.": {ejection_fraction: 55, mv_regurgitation: mild}
"Echo: EF 55%. Gliclazide MR 30 mg. Summary made with AI.": {ejection_fraction: 55}
"Echo: EF 55%. MR persists. There is AI.": {ejection_fraction: 55, mv_regurgitation: present, av_regurgitation: present}
"HIDA scan showed ejection fraction of 20%.": {}
"HIDA SCAN\nFindings: Normal uptake. Ejection fraction is 20%.": {}
"Echo EF 55%, HIDA EF 20%.": {ejection_fraction: 55}
"HIDA scan was normal. Echo: EF 55%.": {ejection_fraction: 55}
"Gallbladder removed in May, EF 30%.": {ejection_fraction: 30}

# A study before a visit is not an earlier one
"Echo showed EF 30%. Repeat echo before discharge showed EF 45%.": {ejection_fraction: conflict}
"TTE before discharge: EF 45%, mild MR.": {ejection_fraction: 45, mv_regurgitation: mild}
"Echo before chemotherapy: EF 60%.": {ejection_fraction: 60}
"Echo before chemotherapy: EF 60%.\nEcho today: EF 45%.": {ejection_fraction: 45}

# Forms and tables
"Valve clinic\n      2023   2025   Current\nLVEF %   55   45   30\nMR   trace   mild   moderate":
  {ejection_fraction: 30, mv_regurgitation: moderate}
"AR >> Mild\nAS >> Nil": {av_regurgitation: mild, av_stenosis: none}
