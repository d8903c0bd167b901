# Urinary tract dilation in infants' renal ultrasound reports: 11 findings and the UTD grade (Hua et al.).
# From notes alone it gives the findings. With reference_values or labels, the methods share a leaderboard.
version: 2
partial: true

reports:
  renal: renal

# For the paper's comparison, define an LLM under `llms`, and add for instance:
#   extractors: {zero_shot: {llm: mine}, three_shot: {llm: mine, shots: 3}}
#   models: {zero_shot: {extracted: zero_shot}, three_shot: {extracted: three_shot}}
extractors:
  rules:
  # Both are off until `--with reader`, which trains for some minutes on first use.
  reader: {reader: sentence-transformers/all-MiniLM-L6-v2, enabled: false}
  merged: {merged: [rules, reader]}

tasks:
  left_central_calyceal_dilation: &finding
    {kind: multiclass, classes: [no, yes, absent], purpose: phenotype, label: {reference: true}}
  right_central_calyceal_dilation: *finding
  left_peripheral_calyceal_dilation: *finding
  right_peripheral_calyceal_dilation: *finding
  left_ureter_abnormal: *finding
  right_ureter_abnormal: *finding
  left_parenchymal_thickness_abnormal: *finding
  right_parenchymal_thickness_abnormal: *finding
  left_parenchymal_appearance_abnormal: *finding
  right_parenchymal_appearance_abnormal: *finding
  bladder_abnormal: {<<: *finding, kind: binary, classes: [no, yes]}

folds: {count: 5, repeats: 5}

tunings:
  multitask: {recipe: multitask, model: emilyalsentzer/Bio_ClinicalBERT, scrub: true}

models:
  rules: {extracted: rules}
  reader: {extracted: reader}
  merged: {extracted: merged}
  svm: {features: {tfidf: {fields: text, ngrams: 3}}, learner: linear_svm}
  multitask: {tuned: multitask, enabled: false}  # off until `--with multitask`
