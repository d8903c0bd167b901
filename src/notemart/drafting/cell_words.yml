# What the words in a column's cells say about it, in lower case.
"yes": ["1", "1.0", "true", t, "yes", "y"]
"no": ["0", "0.0", "false", f, "no", "n"]
sex: [m, f, male, female, man, woman, w, männlich, weiblich, homme, femme, hombre, mujer]
# A cell that has one of these words says that the patient died.
death: [died, dead, death, deceased, expired]
# The class of a two-valued column that is no event.
negative: [neg, negative, absent, normal, alive, living, survived, survivor, benign, control, healthy, none, "no", not, non,
  unchecked]
unit: [mg/dl, g/dl, g/l, mg/l, mmol/l, umol/l, µmol/l, meq/l, u/l, iu/l, ng/ml, pg/ml, k/ul, 10^9/l, fl, "%", mmhg, "mm[hg]",
  bpm, /min, kg, cm, ml, sec, °c, °f]
