# Synthetic wordings with their values. Any other field is silent or `no`, and one of "?" is not checked.
"RBUS: L APD 14 mm w/ central and peripheral caliectasis, R wnl, ureters not seen, bladder nl.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_pelvis_diameter: 14}
"Renal US showed right-sided SFU 3 hydronephrosis (APD 16 mm) and left-sided SFU 1.":
  {right_central_calyceal_dilation: yes, right_peripheral_calyceal_dilation: yes, right_pelvis_diameter: 16}
"Ultrasound revealed gross left hydroureteronephrosis with papery thin cortex; the right kidney was normal.":
  {left_ureter_abnormal: yes, left_parenchymal_thickness_abnormal: yes, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?"}
"USG KUB: B/L echogenic kidneys with loss of CMD. UB thick walled.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes, bladder_abnormal: yes}
"USG: Rt kidney - PCS dilated, APD 18 mm, parenchyma thinned out. Lt kidney - WNL.":
  {right_central_calyceal_dilation: yes, right_parenchymal_thickness_abnormal: yes, right_pelvis_diameter: 18, right_peripheral_calyceal_dilation: "?"}
"The left kidney could not be found. The right is normal.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"There is no right kidney.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"Single kidney on the left.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"The right kidney is replaced by multiple cysts of varying size that do not communicate.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"Left MCDK. Compensatory hypertrophy of the right kidney, pelvis 3 mm.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent, right_pelvis_diameter: 3}
"Absent left kidney. Right ureter dilated to 8 mm.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, right_ureter_abnormal: yes, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Empty right renal fossa with no ectopic kidney.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"The left kidney is not seen in the flank; it lies in the pelvis and looks normal.": {}
"On the right the pelvis measures 12 mm and the major calyces are dilated; on the left it measures 5 mm and there is no calyceal dilatation.":
  {right_central_calyceal_dilation: yes, left_pelvis_diameter: 5, right_pelvis_diameter: 12}
"APD R/L 6/15 mm.": {left_pelvis_diameter: 15, right_pelvis_diameter: 6}
"APD: right = 0.7 cm, left = 1.2 cm.": {left_pelvis_diameter: 12, right_pelvis_diameter: 7}
"Left APD is 9 mm, right 4.": {left_pelvis_diameter: 9, right_pelvis_diameter: 4}
"The AP diameter of the left pelvis has increased from 8 to 14 mm.": {left_pelvis_diameter: 14}
"Left pelviectasis of 9 mm.": {left_pelvis_diameter: 9}
"There is 11 mm dilatation of the right renal pelvis.": {right_pelvis_diameter: 11}
"Left hydronephrosis with a 17 mm pelvis, clubbed calyces throughout and cortical thinning.":
  {left_central_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 17, left_peripheral_calyceal_dilation: "?"}
"Dilatation involves the major but not the minor calyces on the left.": {left_central_calyceal_dilation: yes}
"On the left there is dilation of the central calyces without peripheral involvement.":
  {left_central_calyceal_dilation: yes}
"Right: central calyces dilated, peripheral calyces not.": {right_central_calyceal_dilation: yes}
"Left kidney: all calyceal groups are dilated.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Left kidney: both central and peripheral calyces dilated. Right kidney: only central.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Left kidney: calyces - central yes, peripheral no.": {left_central_calyceal_dilation: yes}
"Right kidney shows dilated major and minor calyces and thin cortex. Left kidney shows similar findings.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, right_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, right_parenchymal_thickness_abnormal: yes}
"The left ureter is dilated all the way down to the bladder, which is normal.": {left_ureter_abnormal: yes}
"The distal right ureter is visible and measures 9 mm.": {right_ureter_abnormal: yes}
"Behind the bladder a dilated left ureter is seen.": {left_ureter_abnormal: yes}
"Neither ureter is dilated but the bladder wall is thick.": {bladder_abnormal: yes}
"Left ureter dilated, right not.": {left_ureter_abnormal: yes}
"The ureter is dilated on the right but not on the left.": {right_ureter_abnormal: yes}
"Ureteric dilatation is present on the left only.": {left_ureter_abnormal: yes}
"Bilateral hydroureter, left worse than right.": {left_ureter_abnormal: yes, right_ureter_abnormal: yes}
"The left ureter is prominent and tortuous.": {left_ureter_abnormal: yes}
"The left ureter is sausage-like.": {left_ureter_abnormal: unread}
"The bladder wall is irregular and measures 6 mm.": {bladder_abnormal: yes}
"Bladder: thick-walled with a keyhole posterior urethra.": {bladder_abnormal: yes}
"The bladder is thin-walled and smooth.": {}
"Bladder is distended, with no wall thickening or ureterocele.": {}
"A cystic structure protrudes into the bladder at the left VUJ, in keeping with a ureterocele.":
  {bladder_abnormal: yes}
"Bladder is partially distended and shows no abnormality.": {}
"Bladder empty. Bladder not assessed.": {}
"The bladder is minimally distended, limiting evaluation.": {}
"Urinary bladder is well distended with clear lumen and normal wall.": {}
"Bladder volume 15 ml, emptied completely during the scan.": {}
"The bladder holds a little urine.": {}
"The bladder is drained by a Foley catheter.": {}
"Right renal cortex is brighter than the liver.": {right_parenchymal_appearance_abnormal: yes}
"Cortical echogenicity of the left kidney is increased.": {left_parenchymal_appearance_abnormal: yes}
"Both kidneys show increased cortical echoes with maintained CMD.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Left kidney: corticomedullary differentiation is lost.": {left_parenchymal_appearance_abnormal: yes}
"Left kidney: corticomedullary differentiation is indistinct.": {left_parenchymal_appearance_abnormal: yes}
"The right kidney lacks normal corticomedullary differentiation.": {right_parenchymal_appearance_abnormal: yes}
"Several small cysts are scattered through the cortex of the right kidney.":
  {right_parenchymal_appearance_abnormal: yes}
"No cysts in either kidney. Echogenicity is normal for a neonate.": {}
"The left kidney is small and dysplastic.": {left_parenchymal_appearance_abnormal: yes}
"The kidneys are large and bright.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Right kidney: cortex reduced to a 2 mm rim.": {right_parenchymal_thickness_abnormal: yes}
"Left kidney: there is loss of parenchymal thickness.": {left_parenchymal_thickness_abnormal: yes}
"Left renal parenchyma is compressed and thin; echotexture is preserved.": {left_parenchymal_thickness_abnormal: yes}
"Parenchymal thickness is reduced on the right (3 mm) and normal on the left (9 mm).":
  {right_parenchymal_thickness_abnormal: yes}
"Cortical thinning on the left, none on the right.": {left_parenchymal_thickness_abnormal: yes}
"Left kidney: the cortex is neither thinned nor echogenic.": {}
"Right kidney: full-thickness parenchyma with prominent hypoechoic pyramids, normal for age.": {}
"The calyces are not seen. The ureters are not identified.": {}
"Left kidney: calyces are pointed. Ureter is of normal calibre.": {}
"Right kidney: parenchyma isoechoic to liver.": {}
"Left kidney: UTD P2 with 16 mm pelvis and peripheral calyceal dilation.":
  {left_peripheral_calyceal_dilation: yes, left_pelvis_diameter: 16, left_central_calyceal_dilation: "?"}
"Left grade 3 hydronephrosis (SFU). Right grade 1.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"SFU grade II on the right, grade IV on the left.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes}
"Hydronephrosis: left SFU 2, right none.": {left_central_calyceal_dilation: yes}
"R kidney 4.8 cm, no HN. L kidney 5.5 cm, APD 12, central calyces dil.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 12}
"Head ultrasound: mild ventricular dilatation and a choroid plexus cyst. Kidneys normal.": {}
"Kidneys are normal. The liver is echogenic with a small cyst. Bowel loops are dilated.": {}
"Left pelvis 7 mm AP. Echo showed a dilated right ventricle with thin walls.": {left_pelvis_diameter: 7}
"The left kidney shows central calyceal dilatation. She is thin and has a large fontanelle.":
  {left_central_calyceal_dilation: yes}
"Duplex left kidney: the upper moiety calyces, central and peripheral, are dilated, with a dilated ureter; the lower moiety is normal.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_ureter_abnormal: yes}
"Your baby's left kidney has some extra fluid (12 mm) reaching the central calyces. The right kidney is fine.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: "?"}
"The tube from the left kidney (the ureter) is wider than it should be.": {left_ureter_abnormal: yes}
"The kidney tissue on the right is thinner than normal.": {right_parenchymal_thickness_abnormal: yes}
"Sonography shows ectasia of the left pyelon to 13 mm and of the calyces, the parenchyma is rarefied.":
  {left_central_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 13, left_peripheral_calyceal_dilation: "?"}
"Right kidney with pyelocaliceal dilation, pelvis of 14 mm, cortex of diminished thickness and augmented echogenicity.":
  {right_central_calyceal_dilation: yes, right_parenchymal_thickness_abnormal: yes, right_parenchymal_appearance_abnormal: yes, right_pelvis_diameter: 14, right_peripheral_calyceal_dilation: "?"}
"Left renal pelvis separation 11 mm, left upper ureter dilated, inner diameter 6 mm.":
  {left_ureter_abnormal: yes, left_pelvis_diameter: 11}
"RIGHT KIDNEY\nLength: 5.1 cm\nAPRPD: 11 mm\nCentral calyces: dilated\nPeripheral calyces: normal\nParenchyma: normal\nLEFT KIDNEY\nAPRPD: 3 mm\nCentral calyces: normal":
  {right_central_calyceal_dilation: yes, left_pelvis_diameter: 3, right_pelvis_diameter: 11}
"Side: left\nPelvis AP: 15 mm\nUreter: dilated\nSide: right\nPelvis AP: 4 mm\nUreter: normal":
  {left_ureter_abnormal: yes, left_pelvis_diameter: 15, right_pelvis_diameter: 4}
"Left pelvis ___ mm. Right pelvis 4 mm.": {left_pelvis_diameter: unread, right_pelvis_diameter: 4}
"The right kidney (5.2 cm) is smaller than the left (6.5 cm). There is cortical thinning at its poles.":
  {right_parenchymal_thickness_abnormal: yes}
"Compared with the normal right kidney, the left is echogenic.": {left_parenchymal_appearance_abnormal: yes}
"The left kidney is brighter than the right.": {left_parenchymal_appearance_abnormal: yes}
"Mild fullness of the left renal pelvis (6 mm) without caliectasis.": {left_pelvis_diameter: 6}
"Extrarenal pelvis on the right measuring 10 mm; the calyces are not dilated.": {right_pelvis_diameter: 10}
"Both kidneys: pelvis 3 mm, no calyceal dilation.": {left_pelvis_diameter: 3, right_pelvis_diameter: 3}
"The pelves are 4 mm each.": {left_pelvis_diameter: 4, right_pelvis_diameter: 4}
"Left: pelvis 20 mm. Calyces: grossly dilated major and minor. Cortex: 2 mm, thinned. Ureter: 3 mm.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 20}
"Left kidney measures 5 cm with increased echogenicity, right kidney measures 4.8 cm with normal echogenicity.":
  {left_parenchymal_appearance_abnormal: yes}
"Dilated left ureter and pelvis (13 mm) with blunted calyces.":
  {left_central_calyceal_dilation: yes, left_ureter_abnormal: yes, left_pelvis_diameter: 13, left_peripheral_calyceal_dilation: "?"}
"Marked dilatation of left pelvis, major calyces and ureter.":
  {left_central_calyceal_dilation: yes, left_ureter_abnormal: yes}
"Left ureter: 10 mm, tortuous. Right ureter: not visualized.": {left_ureter_abnormal: yes}
"Dilated left distal ureter measuring 8 mm ending in a ureterocele.":
  {left_ureter_abnormal: yes, bladder_abnormal: yes}
"Thank you for seeing this boy. His scan at 6 weeks shows a left pelvis of 14 mm with ballooning of the central and peripheral calyces. The cortex is a little thin. His right kidney is normal. He has mild eczema.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 14}
"Q: And the left side?\nA: The pelvis is 12 mm and the central calyces are dilated.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 12}
"left_apd_mm: 13\nleft_central_calyces: dilated\nright_apd_mm: 4\nbladder: normal":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 13, right_pelvis_diameter: 4}
"{\"left\": {\"apd\": \"12 mm\", \"ureter\": \"dilated\"}, \"right\": {\"apd\": \"3 mm\", \"ureter\": \"normal\"}}":
  {left_ureter_abnormal: yes, left_pelvis_diameter: 12, right_pelvis_diameter: 3}
"| | Right | Left |\n|---|---|---|\n| APD (mm) | 5 | 17 |\n| Central calyces | normal | dilated |\n| Peripheral calyces | normal | dilated |\n| Cortex | normal | thinned |":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 17, right_pelvis_diameter: 5}
"Postnatal ultrasonography demonstrated bilateral hydroureteronephrosis, a thick-walled trabeculated bladder, and echogenic kidneys with cortical cysts.":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes, left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes, bladder_abnormal: yes, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?", right_central_calyceal_dilation: "?", right_peripheral_calyceal_dilation: "?"}
"Renal ultrasonography revealed an absent right kidney and a left kidney with a dilated pelvis (15 mm) and calyces.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent, left_pelvis_diameter: 15, left_peripheral_calyceal_dilation: "?"}
"Sonography failed to identify the left kidney.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"The right kidney was not identified, in keeping with agenesis.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"Non-visualisation of left kidney.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Left renal agenesis; the right kidney is hypertrophied with a normal collecting system.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"The left kidney is multicystic and dysplastic.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Multicystic right kidney with no normal parenchyma. Left kidney normal.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"She has only one kidney, on the right, and it is normal.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Right kidney: s/p nephrectomy. Left kidney: APD 6 mm.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent, left_pelvis_diameter: 6}
"Both ureters are dilated throughout their course, measuring 7 mm (R) and 9 mm (L).":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes}
"The ureters are of normal calibre.": {}
"The ureter on the left is mildly dilated proximally.": {left_ureter_abnormal: yes}
"Left megaureter (12 mm).": {left_ureter_abnormal: yes}
"Left ureter is traced up to the VUJ and is dilated.": {left_ureter_abnormal: yes}
"Right ureter is seen dilated in its entire length.": {right_ureter_abnormal: yes}
"There is dilatation of the left ureter and collecting system.":
  {left_ureter_abnormal: yes, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?"}
"No dilatation of either ureter is demonstrated.": {}
"Retrovesical ureters cannot be displayed.": {}
"Left pelvicalyceal system and ureter are dilated.":
  {left_central_calyceal_dilation: yes, left_ureter_abnormal: yes, left_peripheral_calyceal_dilation: "?"}
"Mild splitting of the right PCS, APD 6 mm.":
  {right_pelvis_diameter: 6, right_central_calyceal_dilation: "?", right_peripheral_calyceal_dilation: "?"}
"Left kidney shows mild prominence of pelvis (APD 7 mm), calyces are normal.": {left_pelvis_diameter: 7}
"Right kidney: dilated pelvis measuring 1.3 cm in AP dimension with dilated major calyces. Minor calyces are normal.":
  {right_central_calyceal_dilation: yes, right_pelvis_diameter: 13}
"The pelvis and major calyces on the right are distended but the minor calyces keep their cup shape.":
  {right_central_calyceal_dilation: yes}
"Left: dilatation of pelvis and all calyces with flattening of the papillae.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Left kidney: diffuse caliectasis.": {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: "?"}
"Left kidney: uniform dilatation of major as well as minor calyces.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Central caliectasis bilaterally, peripheral on the left only.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"There is central and, to a lesser extent, peripheral calyceal dilation on the right.":
  {right_central_calyceal_dilation: yes, right_peripheral_calyceal_dilation: yes}
"Dilated central calyces are seen in both kidneys, more on the left.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes}
"Left greater than right central calyceal dilation.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes}
"The central calyces of the right kidney are mildly dilated; those of the left are not.":
  {right_central_calyceal_dilation: yes}
"Neither the central nor the peripheral calyces are dilated.": {}
"Left kidney: pelvis 9 mm; no central or peripheral calyceal dilation; normal parenchymal thickness and appearance.":
  {left_pelvis_diameter: 9}
"Left renal parenchyma is 3 mm thick, which is reduced.": {left_parenchymal_thickness_abnormal: yes}
"Thinned-out renal parenchyma on the right side.": {right_parenchymal_thickness_abnormal: yes}
"Left: cortical mantle is markedly attenuated.": {left_parenchymal_thickness_abnormal: yes}
"Right kidney with reduced cortical thickness and poor CMD.":
  {right_parenchymal_thickness_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"There is diffuse parenchymal loss in the left kidney.": {left_parenchymal_thickness_abnormal: yes}
"Left kidney: only a rind of parenchyma remains.": {left_parenchymal_thickness_abnormal: yes}
"Right kidney cortex: normal thickness, increased echogenicity.": {right_parenchymal_appearance_abnormal: yes}
"Right kidney cortex: thin, normal echogenicity.": {right_parenchymal_thickness_abnormal: yes}
"Both kidneys have raised cortical echotexture.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Echogenicity of both kidneys is grade I increased.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"The left kidney is hyperechogenic and poorly differentiated.": {left_parenchymal_appearance_abnormal: yes}
"Left kidney: CMD is not maintained.": {left_parenchymal_appearance_abnormal: yes}
"Right kidney: no corticomedullary differentiation can be seen.": {right_parenchymal_appearance_abnormal: yes}
"Right kidney: cortex and medulla cannot be distinguished.": {right_parenchymal_appearance_abnormal: yes}
"There is a 4 mm simple cyst at the upper pole of the left kidney.": {left_parenchymal_appearance_abnormal: yes}
"Echogenic pyramids in both kidneys, consistent with nephrocalcinosis.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Bilateral polycystic kidneys.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"The parenchyma is of normal thickness and echogenicity bilaterally, with no cysts.": {}
"Left kidney: heterogeneous parenchyma.": {left_parenchymal_appearance_abnormal: yes}
"Bladder wall thickness is increased (5 mm).": {bladder_abnormal: yes}
"The bladder is large, with a thickened wall.": {bladder_abnormal: yes}
"The bladder shows a right-sided ureterocele.": {bladder_abnormal: yes}
"Bladder: wall 2 mm, not thickened.": {}
"The urinary bladder is grossly distended and trabeculated.": {bladder_abnormal: yes}
"Bladder and ureters are normal.": {}
"The bladder is nearly empty, so the wall looks thick.": {bladder_abnormal: "?"}
"The bladder was not full enough to assess.": {}
"Bladder is well distended and echo free.": {}
"Pelvis AP 8 mm on both sides.": {left_pelvis_diameter: 8, right_pelvis_diameter: 8}
"Renal pelvic diameters: 6 mm right, 11 mm left.": {left_pelvis_diameter: 11, right_pelvis_diameter: 6}
"The AP diameters of the right and left renal pelves are 5 and 12 mm.":
  {left_pelvis_diameter: 12, right_pelvis_diameter: 5}
"The left renal pelvis measures 1.1 cm in transverse AP dimension (previously 0.8 cm).": {left_pelvis_diameter: 11}
"Left kidney 5.5 cm, pelvis 10 mm. Right kidney 4.9 cm, pelvis 2 mm.":
  {left_pelvis_diameter: 10, right_pelvis_diameter: 2}
"Right pyelectasis, 7 mm.": {right_pelvis_diameter: 7}
"RPD Lt 12mm, Rt 5mm": {left_pelvis_diameter: 12, right_pelvis_diameter: 5}
"Intrarenal pelvis on the left is 9 mm and the extrarenal pelvis 14 mm.": {left_pelvis_diameter: "?"}
"Left kidney - APD 15 mm prevoid, 12 mm postvoid.": {left_pelvis_diameter: "?"}
"Right kidney is normal in size, shape and echotexture. No calculus or hydronephrosis. Left kidney is enlarged and shows gross hydronephrosis with thinning of cortex. APD is 28 mm.":
  {left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 28, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?"}
"On the left, the findings are normal. On the right there is a 13 mm pelvis, and both sets of calyces are dilated.":
  {right_central_calyceal_dilation: yes, right_peripheral_calyceal_dilation: yes, right_pelvis_diameter: 13}
"The affected left kidney has dilated central calyces, while its partner is normal.":
  {left_central_calyceal_dilation: yes}
"Left UTD P3 due to parenchymal thinning. Right UTD P1 with central calyceal dilation.":
  {right_central_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?"}
"Baby has a cyst on the ovary and a thick-walled gallbladder. The kidneys and bladder are normal.": {}
"Mother has polycystic kidneys. Baby's kidneys are of normal echogenicity.": {}
"Antenatal scans showed left hydroureter. Today the ureters are not dilated.": {}
"If the left ureter becomes dilated we will do an MCUG. Left pelvis is 8 mm.": {left_pelvis_diameter: 8}
"The left kidney has a pelvis of eleven millimetres and dilated central calyces.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 11}
"lt kidney apd 12mm central calyces dilated rt kidney apd 4mm no calyceal dilation ureters not dilated bladder normal":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 12, right_pelvis_diameter: 4}
"The left calyces are not dilated. The right kidney is enlarged.": {}
"Calyces are normal. The pelvis of the right kidney is mildly dilated.": {}
"Ultrasound last week showed left central calyceal dilatation. The pelvis was 12 mm. The ureters were not dilated.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 12}
"Nursing note: baby back from US, per Dr L left kidney has dilated ureter and thin cortex, R side fine. Feeding well, abdomen distended.":
  {left_ureter_abnormal: yes, left_parenchymal_thickness_abnormal: yes}
"Neonatal discharge summary. Resp: RDS, resolved. Renal: antenatal hydronephrosis; postnatal US day 5 showed right APD 9 mm with central calyceal dilatation, left normal. Neuro: cranial US showed a small cyst.":
  {right_central_calyceal_dilation: yes, right_pelvis_diameter: 9}
"Sonographically, the right kidney demonstrated increased parenchymal echogenicity with loss of corticomedullary differentiation and multiple peripheral cortical cysts.":
  {right_parenchymal_appearance_abnormal: yes}
"Ultrasound findings were as follows: left APD, 19 mm; calyces, dilated (central and peripheral); parenchyma, thinned; ureter, not visible.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 19}
"Item 4. Left ureter dilated? Yes\nItem 5. Right ureter dilated? No\nItem 6. Bladder abnormal? No":
  {left_ureter_abnormal: yes}
"LEFT\nAPD 11 mm\nCentral calyceal dilation Y\nPeripheral calyceal dilation N\nParenchymal thinning N\nRIGHT\nAPD 2 mm\nCentral calyceal dilation N":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 11, right_pelvis_diameter: 2}
"Parenchyma: R normal, L thin\nUreter: R dilated, L dilated":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes, left_parenchymal_thickness_abnormal: yes}
"Echogenicity: increased on the left; normal on the right.": {left_parenchymal_appearance_abnormal: yes}
"Calyces: dilated centrally on the right, non-dilated on the left.": {right_central_calyceal_dilation: yes}
"Right kidney 4.6 cm, normal. Left kidney 6.1 cm with gross pelvicalyceal dilatation involving major and minor calyces, AP pelvis 2.4 cm, cortex 2 mm.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_pelvis_diameter: 24, left_parenchymal_thickness_abnormal: "?"}
"Left kidney shows moderate dilatation of PCS with ballooning of pelvis (APD 2.1 cm) and abrupt narrowing at PUJ. Cortical thickness is maintained.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 21, left_peripheral_calyceal_dilation: "?"}
"Bilateral kidneys are bulky with raised echogenicity and poor cortico-medullary differentiation. Bilateral ureters are dilated till the VUJ. Urinary bladder is overdistended with thickened irregular wall.":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes, left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes, bladder_abnormal: yes}
"Right kidney is not visualized in the right renal fossa or anywhere in the abdomen.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"Left renal fossa is occupied by a cluster of cysts with no normal renal tissue - multicystic dysplastic kidney.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"The right kidney has completely involuted.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"The left kidney is congenitally absent and the right shows compensatory growth.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Crossed fused ectopia, with no kidney in the left renal fossa.": {}
"Kidney (L): pelvis 8 mm. Kidney (R): pelvis 5 mm.": {left_pelvis_diameter: 8, right_pelvis_diameter: 5}
"The pelvis measures 7 mm on the left, 3 mm on the right, and the calyces are slender.":
  {left_pelvis_diameter: 7, right_pelvis_diameter: 3}
"Anteroposterior diameter of the renal pelvis was 25 mm on the left side and 6 mm on the right side.":
  {left_pelvis_diameter: 25, right_pelvis_diameter: 6}
"The left renal pelvis is dilated to 1.4 cm and the right to 0.6 cm.":
  {left_pelvis_diameter: 14, right_pelvis_diameter: 6}
"Left-sided pelvic dilatation of 13 mm with central calyceal involvement.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 13}
"The dilatation is limited to the left renal pelvis, which is 10 mm.": {left_pelvis_diameter: 10}
"Left pelvicaliectasis extending into the minor calyces.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Left kidney: fluid is seen in the pelvis and the major calyces but not in the minor calyces.":
  {left_central_calyceal_dilation: yes}
"Left kidney: the calyces are visible but not dilated.": {}
"Left kidney: there is blunting of the fornices.":
  {left_peripheral_calyceal_dilation: yes, left_central_calyceal_dilation: "?"}
"Right: major calyces prominent; minor calyces cupped.": {right_central_calyceal_dilation: yes}
"Right kidney: dilation of pelvis, infundibula and peripheral calyces.":
  {right_central_calyceal_dilation: yes, right_peripheral_calyceal_dilation: yes}
"Moderate left hydronephrosis (SFU III). Mild right hydronephrosis (SFU I).":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Society for Fetal Urology grade 2 left hydronephrosis.": {left_central_calyceal_dilation: yes}
"Left grade IV hydronephrosis.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes}
"Left grade 3 vesicoureteral reflux on VCUG. Ultrasound of the kidneys is normal.": {}
"A dilated, tortuous right ureter is followed from the pelvis to the bladder.": {right_ureter_abnormal: yes}
"The left ureter is dilated at its lower end (7 mm); the upper part is not seen.": {left_ureter_abnormal: yes}
"There is mild fullness of both distal ureters.": {left_ureter_abnormal: yes, right_ureter_abnormal: yes}
"Ureters: left 8 mm, right not seen.": {left_ureter_abnormal: yes}
"No ureteric dilatation on the right. The left ureter, however, is enlarged.": {left_ureter_abnormal: yes}
"The left ureter is normal, but the right one is dilated.": {right_ureter_abnormal: yes}
"Both ureters can be seen behind the bladder and are dilated.": {left_ureter_abnormal: yes, right_ureter_abnormal: yes}
"The left ureter inserts ectopically and is markedly dilated.": {left_ureter_abnormal: yes}
"The ureteral jets are symmetric.": {}
"Right ureter: not applicable.": {}
"The bladder wall is hypertrophied.": {bladder_abnormal: yes}
"Thickened and trabeculated urinary bladder.": {bladder_abnormal: yes}
"Bladder wall thickness 7 mm, increased.": {bladder_abnormal: yes}
"There is a 12 mm ureterocele on the left.": {bladder_abnormal: yes}
"Bladder is smooth walled and moderately filled, no intraluminal lesion.": {}
"The bladder is unremarkable for the degree of distension.": {}
"Urinary bladder: Optimally distended. Wall thickness is normal. No calculus.": {}
"Bladder could not be evaluated as the baby voided.": {}
"Bladder is seen.": {}
"Urinary bladder is empty at the time of scan.": {}
"The bladder outline is regular.": {}
"Right kidney: parenchymal thickness 8 mm, within normal range.": {}
"Left kidney: significant loss of cortex.": {left_parenchymal_thickness_abnormal: yes}
"Left kidney: cortical scarring and thinning at the upper pole.":
  {left_parenchymal_thickness_abnormal: yes, left_parenchymal_appearance_abnormal: "?"}
"The parenchyma of the left kidney is less thick than on the right.": {left_parenchymal_thickness_abnormal: yes}
"Right kidney: parenchyma is thin, but its echogenicity is normal.": {right_parenchymal_thickness_abnormal: yes}
"Right kidney: parenchyma of normal thickness but echogenic.": {right_parenchymal_appearance_abnormal: yes}
"The right renal parenchyma is more echogenic than the adjacent liver.": {right_parenchymal_appearance_abnormal: yes}
"The left kidney is of increased echogenicity compared with the right.": {left_parenchymal_appearance_abnormal: yes}
"Both kidneys appear bright with a few tiny subcapsular cysts.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Renal echogenicity is within normal limits for age; the pyramids are prominent.": {}
"Cortical echogenicity is slightly higher than liver, which is normal at this age.":
  {left_parenchymal_appearance_abnormal: "?", right_parenchymal_appearance_abnormal: "?"}
"Corticomedullary differentiation is well seen in both kidneys.": {}
"Corticomedullary differentiation: reduced on the right.": {right_parenchymal_appearance_abnormal: yes}
"Left kidney: CMD accentuated.": {left_parenchymal_appearance_abnormal: "?"}
"Left kidney: the parenchyma looks scruffy.":
  {left_parenchymal_thickness_abnormal: unread, left_parenchymal_appearance_abnormal: unread}
"Right kidney: the peripheral calyces are club-shaped.":
  {right_peripheral_calyceal_dilation: yes, right_central_calyceal_dilation: "?"}
"Right kidney: the central calyces are engorged.": {right_central_calyceal_dilation: yes}
"Left kidney is hydronephrotic with dilated major and minor calyces; there is no thinning.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"No hydronephrosis on the right. On the left the central calyces are dilated. The ureter is also dilated. The bladder is normal.":
  {left_central_calyceal_dilation: yes, left_ureter_abnormal: yes}
"The left kidney has dilated central calyces. The right kidney is normal. Impression: mild central calyceal dilatation.":
  {left_central_calyceal_dilation: yes}
"Dear Dr Rao, USG of the baby shows right kidney to be normal. Left kidney shows dilated pelvis (AP dia 14 mm) with dilated major calyces. Ureter is not dilated. Kindly do the needful.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 14}
"USG SUMMARY\n1) Lt. gross HDN, APD 3.1 cm\n2) Lt. parenchymal thinning\n3) Rt. kidney normal\n4) UB normal":
  {left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 31, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?"}
"Side | APD | Central | Peripheral | Ureter\nRight | 4 mm | no | no | normal\nLeft | 16 mm | yes | yes | dilated":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_ureter_abnormal: yes, left_pelvis_diameter: 16, right_pelvis_diameter: 4}
"- **Right kidney**: pelvis 11 mm; central calyces dilated\n- **Left kidney**: normal\n- **Bladder**: thick wall":
  {right_central_calyceal_dilation: yes, bladder_abnormal: yes, right_pelvis_diameter: 11}
"[00:12] Okay, so the left kidney, um, the pelvis is about fifteen millimetres, and the calyces, both the central and the peripheral ones, are dilated. [00:40] Right side looks fine.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_pelvis_diameter: 15}
"This letter is to request authorization for a MAG3 scan. The member has left hydronephrosis with an AP diameter of 18 mm, central and peripheral calyceal dilation and cortical thinning.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 18}
"Pre-anaesthetic note: 3 month old, 5.8 kg, thin upper lip, large tongue. Renal US: R echogenic dysplastic kidney, L normal.":
  {right_parenchymal_appearance_abnormal: yes}
"KIDNEYS: The right measures 5.0 cm and the left 5.6 cm. There is central calyceal dilation on the left. The parenchyma is normal. URETERS: The left is dilated. BLADDER: Normal.":
  {left_central_calyceal_dilation: yes, left_ureter_abnormal: yes}
"COLLECTING SYSTEMS: Right: no dilation. Left: APRPD 13 mm with central and peripheral calyceal dilation.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_pelvis_diameter: 13}
"Central calyceal dilation is present bilaterally. Peripheral calyceal dilation is present on the left but absent on the right.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"Both kidneys show dilated central calyces, and the left also shows dilated peripheral calyces.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes}
"The left pelvis and ureter are dilated; the calyces are not.": {left_ureter_abnormal: yes}
"Left kidney: dilated pelvis without calyceal dilatation, with a dilated ureter.": {left_ureter_abnormal: yes}
"Left kidney: no parenchymal thinning, but there are cortical cysts.": {left_parenchymal_appearance_abnormal: yes}
"The right kidney is small, echogenic and contains cysts, and its cortex is thin.":
  {right_parenchymal_thickness_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Hyperechoic right kidney with thinned parenchyma; normal left kidney.":
  {right_parenchymal_thickness_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Normal right kidney and echogenic left kidney.": {left_parenchymal_appearance_abnormal: yes}
"The left kidney is normal whereas the right has no visible corticomedullary differentiation.":
  {right_parenchymal_appearance_abnormal: yes}
"Kidneys: bilaterally echogenic.":
  {left_parenchymal_appearance_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"Renal parenchyma: thinned on the left (3 mm), preserved on the right.": {left_parenchymal_thickness_abnormal: yes}
"There is thinning of the cortex of both kidneys, worse on the left.":
  {left_parenchymal_thickness_abnormal: yes, right_parenchymal_thickness_abnormal: yes}
"The cortex overlying the dilated left upper pole calyces is thin.":
  {left_central_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_peripheral_calyceal_dilation: "?"}
"The left renal pelvis (APD) was 21 mm and the parenchymal thickness was decreased to 3 mm.":
  {left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 21}
"Anteroposterior renal pelvic diameter (APRPD) was 12 mm on the right.": {right_pelvis_diameter: 12}
"Multicystic dysplastic kidney (MCDK) on the right with a normal left kidney.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"Right MCDK; the left kidney has central calyceal dilation and a 10 mm pelvis.":
  {left_central_calyceal_dilation: yes, right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent, left_pelvis_diameter: 10}
"Solitary right kidney with a dilated ureter.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, right_ureter_abnormal: yes, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"The left kidney is absent. The right kidney is echogenic.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent, right_parenchymal_appearance_abnormal: yes}
"No kidney is identified on the left side.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Bladder wall is thick (6 mm) and both ureters are wide.":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes, bladder_abnormal: yes}
"Small thick-walled bladder with dilated posterior urethra.": {bladder_abnormal: yes}
"The bladder has a normal wall but contains a ureterocele.": {bladder_abnormal: yes}
"Distended bladder with a normal wall.": {}
"The urinary bladder is normally distended and anechoic.": {}
"Bladder: no wall thickening, trabeculation or diverticulum.": {}
"Bladder: Foley in place, decompressed.": {}
"The bladder appears sonographically unremarkable.": {}
"Bladder volume is 20 mL with no post-void residual.": {}
"Distal ureters are not dilated, and ureteral jets are seen bilaterally.": {}
"The ureters were obscured by bowel gas.": {}
"The proximal left ureter is seen for a short distance and is not dilated.": {}
"The left ureter tapers normally.": {}
"The right renal cortex is of normal depth and reflectivity.": {}
"Both kidneys show fetal lobulation and normal parenchyma.": {}
"Both kidneys are normal in size, site, shape and echopattern. CMD is maintained. PCS is not dilated.": {}
"The pelvicalyceal systems are non-dilated.": {}
"Parenchymal echoes are uniform.": {}
"Mild left pelvic fullness 5 mm; otherwise normal.": {left_pelvis_diameter: 5}
"The right pelvis is 2 mm and the left is 9 mm.": {left_pelvis_diameter: 9, right_pelvis_diameter: 2}
"Pelvic APD measures 14 mm (left) and 6 mm (right).": {left_pelvis_diameter: 14, right_pelvis_diameter: 6}
"Left pelvis: 1.2 x 0.9 cm (TR x AP).": {left_pelvis_diameter: "?"}
"Information for parents: hydronephrosis means swelling of the kidney. Sometimes the ureter is dilated too. Your baby's scan shows a right pelvis of 8 mm and normal ureters.":
  {right_pelvis_diameter: 8, left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?", right_central_calyceal_dilation: "?", right_peripheral_calyceal_dilation: "?"}
"We explained that the left cortex, currently normal, may thin over time.": {}
"A 2-month-old boy with antenatal hydronephrosis was referred. Ultrasound showed a left renal pelvis of 20 mm with dilated major and minor calyces and a thin cortex. He underwent pyeloplasty.":
  {left_central_calyceal_dilation: yes, left_peripheral_calyceal_dilation: yes, left_parenchymal_thickness_abnormal: yes, left_pelvis_diameter: 20}
"A 3-week-old girl with a right multicystic dysplastic kidney and left hydroureter was admitted with fever.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, left_ureter_abnormal: yes, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"Follow-up of hydronephrosis shows a left pelvis of 9 mm with central calyceal dilation.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 9}
"Evaluation of the left kidney shows cortical thinning. Assessment of the bladder reveals a thick wall.":
  {left_parenchymal_thickness_abnormal: yes, bladder_abnormal: yes}
"Most recent ultrasound: left ureter dilated to 11 mm.": {left_ureter_abnormal: yes}
"Outside ultrasound reviewed today: right kidney echogenic with cysts.": {right_parenchymal_appearance_abnormal: yes}
"Ultrasound on 3/14/2026: left APD 12 mm.": {left_pelvis_diameter: 12}
"The ultrasound at 6 weeks showed a left pelvis of 10 mm and dilated central calyces.":
  {left_central_calyceal_dilation: yes, left_pelvis_diameter: 10}
"At 4 weeks of age, ultrasonography revealed right hydroureter.": {right_ureter_abnormal: yes}
"Ultrasound done for UTI showed a dilated left ureter.": {left_ureter_abnormal: yes}
"Twin B has a dilated right ureter.": {right_ureter_abnormal: "?"}
"Mum was told that the left ureter is dilated.": {left_ureter_abnormal: yes}
"No stones, echogenic right kidney, dilated left ureter.":
  {left_ureter_abnormal: yes, right_parenchymal_appearance_abnormal: yes}
"No mass; cortex thinned on the left.": {left_parenchymal_thickness_abnormal: yes}
"No right hydronephrosis, bilateral hydroureter.": {left_ureter_abnormal: yes, right_ureter_abnormal: yes}
"Non-obstructive dilated left ureter.": {left_ureter_abnormal: yes}
"Non-refluxing left megaureter.": {left_ureter_abnormal: yes}
"Probable left megaureter.": {left_ureter_abnormal: yes}
"Dilated left ureter, ? reflux.": {left_ureter_abnormal: yes}
"Dilated left ureter, possibly from VUJ obstruction.": {left_ureter_abnormal: yes}
"Left central calyceal dilatation, query PUJ obstruction.": {left_central_calyceal_dilation: yes}
"Thick-walled bladder, suspicious for posterior urethral valves.": {bladder_abnormal: yes}
"Findings suggestive of right multicystic dysplastic kidney.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"? Left duplex kidney with dilated ureter.": {left_ureter_abnormal: "?"}
"Persistent left central calyceal dilation. Right hydroureter has resolved.": {left_central_calyceal_dilation: yes}
"The previously seen left hydroureter is unchanged.": {left_ureter_abnormal: yes}
"Again seen is right cortical thinning.": {right_parenchymal_thickness_abnormal: yes}
"Redemonstrated left MCDK.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Known right renal agenesis. Left kidney normal.":
  {right_central_calyceal_dilation: absent, right_peripheral_calyceal_dilation: absent, right_ureter_abnormal: absent, right_parenchymal_thickness_abnormal: absent, right_parenchymal_appearance_abnormal: absent}
"History of left nephrectomy. Right kidney: pelvis 5 mm.":
  {right_pelvis_diameter: 5, left_parenchymal_appearance_abnormal: "?", left_central_calyceal_dilation: "?", left_peripheral_calyceal_dilation: "?", left_parenchymal_thickness_abnormal: "?", left_ureter_abnormal: "?"}
"Interval improvement in left peripheral calyceal dilation.":
  {left_peripheral_calyceal_dilation: yes, left_central_calyceal_dilation: "?"}
"No change in the dilated right ureter.": {right_ureter_abnormal: yes}
"The left ureter is less dilated than before.": {left_ureter_abnormal: yes}
"The left ureter is no longer dilated.": {}
"Status post left pyeloplasty with residual central calyceal dilation.": {left_central_calyceal_dilation: yes}
"After valve ablation the bladder remains thick-walled and both ureters are still dilated.":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes, bladder_abnormal: yes}
"Spina bifida clinic. Shunt working, ventricles mildly dilated. Renal US: no hydronephrosis, trabeculated bladder. Feet: left clubfoot.":
  {bladder_abnormal: yes}
"VACTERL screen: echo small VSD; spine US tethered cord with filar cyst; renal US absent left kidney, right normal.":
  {left_central_calyceal_dilation: absent, left_peripheral_calyceal_dilation: absent, left_ureter_abnormal: absent, left_parenchymal_thickness_abnormal: absent, left_parenchymal_appearance_abnormal: absent}
"Abdominal US: liver normal, gallbladder wall thickened, spleen normal, right kidney echogenic, left kidney normal, bowel loops dilated.":
  {right_parenchymal_appearance_abnormal: yes}
"Hip US normal. Renal US: both pelves 3 mm. Cranial US: echogenic periventricular white matter, thin corpus callosum.":
  {left_pelvis_diameter: 3, right_pelvis_diameter: 3}
"Kidneys normal. Left adrenal is enlarged and cystic.": {}
"Left kidney normal. There is a 3 cm cyst in the left ovary.": {}
"Left ureter dilated, right ureter not seen.": {left_ureter_abnormal: yes}
"Left: central calyces dilated, peripheral calyces nondilated.": {left_central_calyceal_dilation: yes}
"Left: central calyces dilated, peripheral calyces collapsed, ureter nil.": {left_central_calyceal_dilation: yes}
"Right kidney normal, left kidney echogenic.": {left_parenchymal_appearance_abnormal: yes}
"Normal right kidney, dilated left ureter, normal bladder.": {left_ureter_abnormal: yes}
"Left: normal size, cortex thin.": {left_parenchymal_thickness_abnormal: yes}
"Left: normal length and thinned cortex.": {left_parenchymal_thickness_abnormal: yes}
"Left: ureter not dilated, central calyces dilated.": {left_central_calyceal_dilation: yes}
"Left: poor CMD, normal thickness.": {left_parenchymal_appearance_abnormal: yes}
"Left: increased length, normal echogenicity.": {}
"Left: echogenicity normal, thickness reduced.": {left_parenchymal_thickness_abnormal: yes}
"Left: size reduced, cortical thickness and echogenicity normal.": {}
"Left: increased size and echogenicity.": {left_parenchymal_appearance_abnormal: yes}
"Bladder thick-walled, ureters normal.": {bladder_abnormal: yes}
"Bladder normal, ureters dilated.": {left_ureter_abnormal: yes, right_ureter_abnormal: yes}
"Ureterocele present, bladder otherwise normal.": {bladder_abnormal: yes}

# Tables with a column for each side
"Finding,Right,Left\nAPD (mm),4,12\nUreter,normal,dilated":
  &table {right_pelvis_diameter: 4, left_pelvis_diameter: 12, left_ureter_abnormal: yes}
"Finding;Right;Left\nAPD (mm);4;12\nUreter;normal;dilated": *table
"| | Right kidney | Left kidney |\n|---|---|---|\n| APD (mm) | 4 | 12 |\n| Ureter | | dilated |": *table
"          RIGHT     LEFT\n\nAPD       4 mm      12 mm\n\nUreter              dilated": *table
"Finding\tRight\tLeft\nAPD\t4\t12\nUreter dilated\t\tX": *table
"Right Left\nAPD 4 12\nUreter not dilated dilated": *table
"RIGHT KIDNEY        LEFT KIDNEY\nAPD 4 mm            APD 12 mm\nUreter not seen     Ureter dilated": *table
"Item   Right   Left   Normal\nAPD (mm)   4   12   <10\nUreter   normal   dilated   not seen": *table
"Item   Unit   Right   Left\nAPD   mm   4   12\nUreter   normal   dilated": *table
"Right   Finding   Left\n4 mm   APD   12 mm\nnormal   Ureter   dilated": *table
"Item   Right prior   Right now   Left prior   Left now\nAPD   6   4   9   12\nUreter   dilated   normal   normal   dilated": *table
"APD (R/L): 4/12 mm\nUreter (R/L): normal/dilated": *table
"id,right_apd_mm,right_ureter,left_apd_mm,left_ureter\n17,4,Normal,12,Dilated": *table

"Left ureter dilated; right side normal. The megaureter needs a cystogram.": {left_ureter_abnormal: yes}
"LEFT HYDRO-\nURETER.": {left_ureter_abnormal: yes}

# Answers on forms
"Ureteral dilation: Bilateral\nParenchymal thinning: Right\nPeripheral calyceal dilation: Neither":
  {left_ureter_abnormal: yes, right_ureter_abnormal: yes, right_parenchymal_thickness_abnormal: yes}
"left_ureter_dilated=1\nright_ureter_dilated=0\nbladder_abnormal=0": {left_ureter_abnormal: yes}
'{"left_ureter_dilated": true, "right_ureter_dilated": false}': {left_ureter_abnormal: yes}
"Q: Is the left ureter dilated?\nA: Yes.\nQ: Is the bladder abnormal?\nA: No.": {left_ureter_abnormal: yes}
"Kidneys\nDilated: left major calyces, right ureter.": {left_central_calyceal_dilation: yes, right_ureter_abnormal: yes}
"The left kidney shows loss of the normal corticomedullary differentiation.": {left_parenchymal_appearance_abnormal: yes}
"Left kidney: CCD+, PCD-.": {left_central_calyceal_dilation: yes}
"Item   Right   Left\nAPD   4   12\n\nComment:  ureter dilated on the left  and tortuous": *table
