# Infant renal ultrasound: the 11 findings of the UTD classification and two diameters. docs/report-types.md has the keys.
structures:
  tract:
    central: [(central|major) (calyc*|calic*|calix*|calyx|ones|cups|), inner (calyc*|cups),
              ctrl, cent calyc*, centrally, infundibul(um|a|ar)]
    peripheral: [(peripheral|periph|minor|outer) (calyc*|calic*|calix*|calyx|ones|cups), periph, peripheral, peripherally,
                 periphery, fornices, forniceal]
    calyces: [calyc*, calic*, calix*, calyx,
              (pelvicalyceal|pelvicaliceal|pelvocalyceal|pelvi calyceal|pyelocal*) (system*|), pcs]
    system: [(collecting|pc) (system*|), urinary tract]
  cavities:
    pelvis: [(renal|extrarenal|intrarenal|) (pelvis|pelves|pelvises|pelvic|pelv|pyelon|pyelic|pyelum), rp]
    ureter: [(proximal|distal|upper|lower|mid|) (ureter|ureteral|ureteric)]
    bladder: [(urinary|) bladder (wall|), ub, detrusor]
    elsewhere: [(ureteric|ureteral) (orific*|jet*|opening*), (pyelo|pelvi|vesico) (ureteral|ureteric) (junction|reflux),
                (free|pelvic) fluid (in the pelvis|), urethra*, bowel, colon, adrenal*, liver, spleen, ovar*, uterus,
                urotheli*, vagina*, gallbladder, gall bladder, ivc, aorta, hepatic, ducts, (central|) bile,
                peripheral (edema|oedema|pulse*|neuropathy|vascular|blood|line), central (line|catheter|venous|nervous)]
  tissue:
    kidney: [kidney, kid, renal (fossa|bed|unit)]
    parenchyma: [(renal|) (parenchym*|cortex|cortical*|cortices|cortico), renal (tissue|substance),
                 (medullary|) pyramids, medull*]
keywords:
  - [kidney*, renal, (intra|extra) renal, ureter*, (hydro|mega) ureter*,
     (hydro|pyelo|pelvi|pelvo) (nephro*|cal*|ectas*), pyel*, calyc*, calic*, calix*, calyx, caliect*, calyect*,
     collecting system*, urinary, bladder, nephr*, cortico medullary, moiet*,
     (duplex|duplicated) (left|right|) system]
  - [sfu, utd, mcdk, multicystic, ap rpd, apd, appd, rpd, pcs, hdn, hdun, hun, cmd, kub, lk, rk, ub, pelves,
     (ap|anteroposterior) pelvi*]
elsewhere: {vessels: [coronary, carotid*, aneurysm, plaque*]}
qualifiers:
  filling: [(well|partly|partially|poorly|adequately|half|incompletely|moderately|) (filled|full), contains,
            under (filled|distended), underfilled, underdistended, emptied, catheteri(s|z)ed]
  manner: [smooth, smoothly, regular, uniform, homogeneous, adequate, expected, usual, simplex, residual, significant*,
           diffuse, focal, focally, overlying, surrounding, proximally, distally, sonographically, hypoechoic, crisp,
           distinct, even, (well|) developed]
usual: [pelvis, parenchyma]
passing: [central, peripheral, calyces, ureter]
wholes: kidney
foreign: [elsewhere, bladder, ureter]
parts: [pole, poles, moiety, moieties]

abbreviations:
  # Kidneys and sides
  kidneys: both kidney
  ureters: both ureter
  (lk|lkid): left kidney
  (rk|rkid): right kidney
  (other|solitary|single|remaining) kidney: opposite kidney
  (solitary|single) left kidney: right agenesis ; left kidney
  (solitary|single) right kidney: left agenesis ; right kidney
  (solitary|single|only one) kidney (,|) on the left: right agenesis ; left kidney
  (solitary|single|only one) kidney (,|) on the right: left agenesis ; right kidney
  surgically (absent|removed): nephrectomy
  # The word after "no kidney" tells it from "no kidney stones"
  no left (kidney|renal tissue) (.|,|and|is|was|seen|identified|in|could|can|visuali*): left missing kidney
  no right (kidney|renal tissue) (.|,|and|is|was|seen|identified|in|could|can|visuali*): right missing kidney
  no (kidney|renal tissue) (on|at|is|was|seen|identified|in|could|can|visuali*): missing kidney
  # The pelvis
  (aprpd|apd|appd|rpd|aprp|aprpds|apds): pelvis ap
  (ap|a p|anteroposterior|antero posterior|anterior posterior) (renal|) (pelvic|pelvis|pelves) (diameter*|dimension*|): pelvis ap
  (pelviectasis|pelviectasia|pelvectasis|pyelectasis|pyelectasia): pelvic dilation
  # Calyces
  (all|all of the|all the|both sets of|both groups of) (calyc*|calic*|calix*): central and peripheral calyces
  (all|both|both the|) (central|major) (and|&|+|/) minor (calyc*|calic*|calix*|groups|): central and peripheral calyces
  (calyc*|calic*|calix*) (,|) (both|) (central|major) (and|&|+) (peripheral|minor): central and peripheral calyces
  (both|) centrally and peripherally: of central and peripheral
  (calyc* ,|calic* ,|both|both the) (central|major): central
  (calyc*|calic*) , (peripheral|minor): peripheral
  (calyc*|calic*|calix*) dilat* (,|:|-|) (=|) (central|major) (only|): dilation of central
  (calyc*|calic*|calix*) dilat* (,|:|-|) (=|) peripheral: dilation of peripheral
  (calyc*|calic*|calix*) dilat* (,|:|-|) (=|) major (and|+) minor: dilation of central and peripheral
  only central: dilation of central
  "(calyces|calices) : (central|major) only": dilation of central
  ccd: central dilation
  pcd: peripheral dilation
  peripheral (extension|spread): peripheral dilation
  (confined|limited|restricted) to (the|) (central|major) (calyc*|calic*|): dilation of central ; peripheral nil dilation
  (caliectasis|calyectasis|calicectasis|calycectasis|hydrocalycosis): calyceal dilation
  central (caliectasis|calyectasis): central dilation
  peripheral (caliectasis|calyectasis): peripheral dilation
  (pelvo|pelvi|pyelo)(caliectasis|caliectasia|calyectasis): pelvic and calyceal dilation
  (pelvicalyceal|pelvicaliceal|pelvocalyceal|pyelocal*|pelvi calyceal) (dilat*|ectasia|distension|distention): pelvic and calyceal dilation
  # Ureters
  (hydro|mega|dolichomega)( |)(ureter|ureters): ureteral dilation
  (ureterectasis|ureterectasia): ureteral dilation
  (hydroureteronephrosis|hydro ureteronephrosis|ureterohydronephrosis|uretero hydronephrosis|hun|hdun): hydronephrosis and ureteral dilation
  # Not dilated
  (non|un)( |)(dilated|distended): nil dilation
  (collapsed|decompressed|slender|slim|sharp|pointed|cupped|concave|compact|closed|delicate|spared|uninvolved): nil dilation
  # Parenchyma
  (cortical|parenchymal) (volume|) loss: parenchymal thinning
  (loss|lack) of (renal|) (cortex|parenchyma|cortical thickness|parenchymal thickness): parenchymal thinning
  less thick: thinner
  as (bright|echogenic) as (the|) (liver|spleen): normal
  (exceeds|exceeding) (that of|) (the|) (adjacent|) (liver|spleen): increased
  (greater|higher|more) than (that of|) (the|) (adjacent|normal|) (liver|spleen): increased
  (indistinct|blurred|ill defined): poor
  cortex (and medulla|) (cannot|can not|could not) be (distinguished|differentiated|told) (from medulla|from the medulla|): poor differentiation

others:
  [(partial|hemi) nephrectomy, filling, amount, urine, catheter, foley, lumen, content*, capacity, outline, isthmus,
   length, long, size, volume, position, reflux, vur, stone*, calcul*, mass*, debris, jet*, flow,
   (echogenic|hyperechoic) (focus|foci|debris|material), (thin|smooth) (wall|walled), transverse, contour*, shape,
   growth, compensatory hypertrophy]

fields:
  central_calyceal_dilation:
    <<: &finding {sided: true, classes: [absent, "yes", "no", uncertain], first_applies: true, default: "no",
                                         drawn: ["no", "no", "yes"]}
    signs:
      - &absent
        names: [agenesis, agenetic, aplastic, mcdk, multicystic (dysplas*|kidney), multi cystic dysplas*, nephrectomy,
                aplasia, (non communicating|noncommunicating) cysts, (that|which) do not (communicate|connect),
                replaced by (multiple|numerous|several|) cysts]
        present: absent
      - &missing {names: [missing kidney], present: absent, except_with: &ectopic [ectopic, ectopia, pelvic kidney,
                          lies in the pelvis, lying in the pelvis, low-lying]}
      - &unseen
        of: kidney
        names: itself
        grades: {absent: absent, not_seen: absent}
        except_with: [*ectopic, bowel gas]
      - &empty {of: kidney, names: [empty, absence, involuted, multicystic, multi cystic], present: absent,
                                    except_with: *ectopic}
      - &dilated
        of: [central, calyces]
        names: &dilation [dilat*, dil, dild, big, large, huge, expanded, expansion, separated, separation, wide, wider,
                          plump, baggy, bulbous, rounded, rounding, capacious, splayed, (fluid|urine) filled, distended,
                          distension, distention, ballooned, ballooning, blunt*, ectatic, ectasia, enlarged, widen*,
                          fullness, stretched, swollen, engorged, club*, blown out, (fluid|urine) (extend*|continu*|fills|distend*),
                          (fluid|urine) (is seen|is present|seen|) (in|within), prominen*]
        present: "yes"
        absent: "no"
        contradicts: true
      - &reached
        {of: central, names: [(extend*|extension|continu*|out) (in|) to, (extend*|extension|continu*) into, reach*,
                              involves, involvement, involved, fills, distends], present: "yes", absent: "no"}
      - {of: [central, calyces], names: itself, absent: "no", grades: &as_is {normal: "no", present: "yes"}}
      - {names: [sfu (grade|gr|gr .|g|) (:|-|) (2|ii), &sfu3 [sfu (grade|gr|gr .|g|) (:|-|) (3|iii),
                 &sfu4 sfu (grade|gr|gr .|g|) (:|-|) (4|iv)]], present: "yes"}
      - {names: grade (2|ii|3|iii|4|iv) on, present: "yes", except_with: &reflux [reflux, vur]}
      - {names: &sfu1 sfu (grade|gr|gr .|g|) (:|-|) (0|1|i), present: "no"}
      - {names: &hydronephrosis [hydronephro*, hydro, hn, hdn], absent: "no", grades: {grade_1: "no", grade_2: "yes",
                                 grade_3: "yes", grade_4: "yes"}}
      # The peripheral calyces fill through the central ones.
      - {of: peripheral, names: *dilation, present: "yes", unless: central_calyceal_dilation}
      - &undetailed
        - {names: [*hydronephrosis, sfu, utd (class|grade|) p (2|3)], present: uncertain,
                   unless: &calyces [central_calyceal_dilation, peripheral_calyceal_dilation]}
        - {of: system, names: *dilation, present: uncertain, absent: "no", unless: *calyces}
  peripheral_calyceal_dilation:
    <<: *finding
    signs:
      - [*absent, *missing, *unseen, *empty, *undetailed]
      - {<<: *dilated, of: peripheral}
      - {<<: *reached, of: peripheral}
      - {of: peripheral, names: itself, absent: "no", grades: *as_is}
      - {of: calyces, names: *dilation, absent: "no"}
      - {of: calyces, names: *dilation, present: uncertain, unless: peripheral_calyceal_dilation}
      - {names: *sfu3, present: "yes"}
      - {names: grade (3|iii|4|iv) on, present: "yes", except_with: *reflux}
      - {names: grade (2|ii) on, present: "no", except_with: *reflux}
      - {names: [*sfu1, sfu (grade|gr|gr .|g|) (:|-|) (2|ii)], present: "no"}
      - {names: *hydronephrosis, absent: "no", grades: {grade_1: "no", grade_2: "no", grade_3: "yes", grade_4: "yes"}}
  ureter_abnormal:
    said: [ureteral dilation, hydroureter]
    <<: *finding
    signs:
      - [*absent, *missing, *unseen, *empty]
      - {<<: *dilated, of: ureter, names: [*dilation, tortuous, tortuosity, serpiginous, serpentine, redundant, kinked]}
      - {of: ureter, names: itself, at_least: 7 mm, present: "yes"}  # the usual definition of a megaureter
      - {of: ureter, names: itself, grades: &as_said {abnormal: "yes", normal: "no"}}
  parenchymal_thickness_abnormal:
    said: [parenchymal thinning, cortical thinning]
    <<: *finding
    signs:
      - [*absent, *missing, *unseen, *empty]
      - {of: parenchyma, names: [thin, thinned, thinning, thinner, atroph*, attenuated, papery, rind, narrowed,
                                 rarefied, compressed], present: "yes", absent: "no"}
      - {of: parenchyma, names: [thickness, depth, width, mantle, rim, (parenchymal|cortical) (volume|bulk)], grades: {<<: *as_said, decreased: "yes"}}
      - {of: parenchyma, names: itself, grades: {normal: "no", decreased: "yes"}}
      - {names: *sfu4, present: "yes"}
      - {names: grade (4|iv) on, present: "yes", except_with: *reflux}
      - {names: *hydronephrosis, grades: {grade_4: "yes"}}
  parenchymal_appearance_abnormal:
    said: [echogenic parenchyma, cortical cyst]
    <<: *finding
    signs:
      - [*absent, *missing, *unseen, *empty]
      - {of: parenchyma, names: [echogenic, echobright, hyperechoic, hyperechogenic*,
                                 hyper (echoic|echogenic*|reflective), hyperreflective, echo bright, bright, brighter,
                                 cyst, cysts, cystic, microcyst*, dysplas*, polycystic, heterogeneous, coarse,
                                 nephrocalcinosis], present: "yes", absent: "no"}
      - of: parenchyma
        names: [echogenicity, echotexture, echo (texture|pattern), echopattern, echostructure, texture, echoes,
                brightness, appearance, reflectivity]
        grades: {increased: "yes", abnormal: "yes", normal: "no"}
      - of: parenchyma
        names: [(corticomedullary|cortico medullary|cm|) (differentiation|distinction|demarcation), cmd,
                (corticomedullary|cortico medullary) (junction|contrast|definition|interface|boundary|border)]
        absent: "yes"
        grades: {<<: *as_said, decreased: "yes"}
      - {of: parenchyma, names: [dedifferentiat*, undifferentiated, poorly differentiated], present: "yes"}
      - {of: parenchyma, names: itself, grades: {normal: "no"}}
  bladder_abnormal:
    said: [bladder wall thickening, ureterocele]
    <<: *finding
    sided: false
    classes: ["yes", "no", uncertain]
    signs:
      - {of: bladder, names: [thick, thick walled, thickwalled, thickened, thickening, hypertroph*], present: "yes", absent: "no"}
      - {of: bladder, names: [irregular, irregularity, huge, floppy, enormous,
                              (abnormally|grossly|massively) (large|enlarged), saccul*], present: "yes", absent: "no"}
      - {of: bladder, names: [itself, thickness], grades: {<<: *as_said, increased: "yes"}}
      - {names: [ureterocele*, ureterocoele*, trabecul*, (pseudo|)diverticul(um|a|i|ae), keyhole, key hole, megacystis],
                 present: "yes", absent: "no"}
  pelvis_diameter:
    sided: true
    of: pelvis
    unit: mm
    range: [0, 90]
    typical: [2, 24]
    names: [(ap|a p|a . p|anteroposterior*|antero posterior*|anterior posterior|anterior to posterior) (diameter*|dimension*|)]
    with_unit: itself
    said: [AP pelvic diameter, APRPD, renal pelvis]

distractors: [Kidney length 4.9 cm, No stones, The adrenal glands are normal, No free fluid]

cues:
  historical:
    - before: [antenatal, antenatally, prenatal, prenatally, fetal, foetal, in utero, trimester <study>,
               initial <study>, first <study>, newborn <study>]
      scope: sentence
    - after: [antenatally, prenatally, in utero, at birth, on (the) antenatal, on (the) prenatal, on (the) fetal]
      scope: clause
    - before: [<study> last week, <study> last month]
      scope: sentence
    - before: [at <number> <time>, at <count> <time>, at birth]
      starts_phrase: true
      scope: sentence
    - headings: [antenatal, prenatal, fetal]
    - pseudo: [fetal urology, fetal lobulation, fetal lobulations, foetal lobulation, fetal lobation]
    - stop: [postnatal, postnatally, post natal, after birth, <comma> (<determiner>) <study>,
             <comma> (<determiner>) renal <study>]
  indication:
    - before: [pyeloplasty ... for, <time> old ... with]
      scope: until_verb
