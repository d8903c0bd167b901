# Eleven findings in the chest X-ray reports of Open-i (Indiana University and the US National Library of Medicine).
# The data folder holds indiana_reports.csv. The labels are its indexers' terms.
version: 2

inputs:
  cases:
    from: indiana_reports
    columns: {case_id: uid, is_indexed: "problems != 'No Indexing'"}
  notes: {from: indiana_reports, columns: {case_id: uid}, wide: [findings, impression]}
  labels:
    select: select uid as case_id, string_split(problems, ';') as terms from indiana_reports
    wide:
      opacity: "'Opacity' in terms"
      cardiomegaly: "'Cardiomegaly' in terms"
      atelectasis: "'Pulmonary Atelectasis' in terms"
      calcinosis: "'Calcinosis' in terms"
      calcified_granuloma: "'Calcified Granuloma' in terms"
      cicatrix: "'Cicatrix' in terms"
      pleural_effusion: "'Pleural Effusion' in terms"
      atherosclerosis: "'Atherosclerosis' in terms"
      airspace_disease: "'Airspace Disease' in terms"
      catheter: "'Catheters, Indwelling' in terms"
      nodule: "'Nodule' in terms"

text:
  text: [findings, impression]

tasks:
  opacity: &finding {purpose: phenotype, only: {is_indexed: true}}
  cardiomegaly: *finding
  atelectasis: *finding
  calcinosis: *finding
  calcified_granuloma: *finding
  cicatrix: *finding
  pleural_effusion: *finding
  atherosclerosis: *finding
  airspace_disease: *finding
  catheter: *finding
  nodule: *finding

# The indexers coded findings that a report only suspects, so nothing but negation is ignored.
rules:
  opacity: &keywords {ignoring: [negated, resolved], terms: [opacit*, opacification]}
  cardiomegaly:
    <<: *keywords
    terms: [cardiomegaly, cardiac enlargement, heart ... enlarge*, cardiac silhouette ... enlarge*, enlarge* ... heart,
            enlarge* ... cardiac, heart ... large]
  atelectasis: {<<: *keywords, terms: [atelecta*, collapse*]}
  calcinosis: {<<: *keywords, terms: [calcif*], unless: [calcified granuloma*]}
  calcified_granuloma: {<<: *keywords, terms: [calcified ... granuloma, calcified ... granulomas, calcified ... granulomata]}
  cicatrix: {<<: *keywords, terms: [scar*]}
  pleural_effusion: {<<: *keywords, terms: [effusion*, pleural fluid], unless: pericardial effusion}
  atherosclerosis: {<<: *keywords, terms: [atheroscl*]}
  airspace_disease: {<<: *keywords, terms: [airspace disease, air space disease]}
  catheter: {<<: *keywords, terms: [catheter*, picc, central line, venous line, port, mediport]}
  nodule: {<<: *keywords, terms: [nodule*]}

folds: {count: 5, repeats: 2}

tunings:
  multitask:
    {recipe: multitask, model: sentence-transformers/all-MiniLM-L6-v2, rate: 1e-3, head_rate: 5e-3, batch: 16, epochs: 8,
     validation: 0.15}

models:
  keywords:
    rule:
      {opacity: opacity, cardiomegaly: cardiomegaly, atelectasis: atelectasis, calcinosis: calcinosis,
       calcified_granuloma: calcified_granuloma, cicatrix: cicatrix, pleural_effusion: pleural_effusion,
       atherosclerosis: atherosclerosis, airspace_disease: airspace_disease, catheter: catheter, nodule: nodule}
  svm:
    features: {tfidf: {fields: text, ngrams: 4, min_cases: 2, sublinear: true}}
    learner: {name: linear_svm, c: 4}
  frozen:
    features: {embedding: text}
    learner: {name: logistic, c: 30}
  stack: {stack: [keywords, svm, frozen]}
  multitask: {tuned: multitask, repeats: 1, enabled: false}
