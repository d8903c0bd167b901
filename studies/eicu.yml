# The eICU Collaborative Research Database (Pollard et al.), or its open demo: https://physionet.org/content/eicu-crd-demo/
version: 2
title: Death in hospital, predicted 24 hours after admission to intensive care
description: Do age, routine blood tests and the diagnoses of the first day predict death as well as APACHE IV does?
about:
  source: The eICU Collaborative Research Database, or its demo. It holds routine records of intensive care units in the United States.
  dates: Patients who left hospital in 2014 or 2015.
  case: A stay in an intensive care unit. Its text is the diagnoses that were entered for it. Ages over 89 are taken as 90.
titles: {index_at: admission to the unit, site: Hospital, hospitaldischargeyear: year of discharge, text: Diagnoses, hgb: Haemoglobin,
         has_apache: Has an APACHE IV prediction, predictedhospitalmortality: APACHE IV's predicted risk of death}
offsets: minutes  # from index_at

inputs:
  cases:
    select: from patient left join (from apachepatientresult where apacheversion = 'IV') using (patientunitstayid)
    columns:
      {case_id: patientunitstayid, patient_id: uniquepid, site: hospitalid, ended_at: hospitaldischargeoffset, sex: gender,
       age_years: "replace(age, '> 89', '90')", has_apache: "coalesce(predictedhospitalmortality::double >= 0, false)"}
  notes:
    - from: diagnosis
      columns: {note_id: diagnosisid, case_id: patientunitstayid, written_at: diagnosisoffset, text: diagnosisstring}
    - from: admissiondx
      columns: {note_id: "'admission ' || admissiondxid", case_id: patientunitstayid, written_at: admitdxenteredoffset, text: admitdxpath}
  measurements:
    from: lab
    columns: {case_id: patientunitstayid, measured_at: labresultoffset, name: labname, value: labresult, unit: labmeasurenamesystem}
  labels:
    from: patient
    columns: {case_id: patientunitstayid, occurred_at: hospitaldischargeoffset}
    wide: {death: hospitaldischargestatus = 'Expired'}

tasks:
  death:
    title: Death in hospital
    description: The patient's status at discharge from hospital is Expired.
    predict_at: 24 hours
    at_risk: in_hospital
    only: {has_apache: true}
    require_text: false

models:
  apache: {title: APACHE IV, imported: {column: predictedhospitalmortality, missing: -1}, threshold: &one_in_ten 0.1}
  labs: {title: Age and blood tests, threshold: *one_in_ten,
         features: &labs {covariates: age_years, measurements: {window: 24 hours, summaries: [lowest, highest]}}}
  words: {title: Diagnoses, features: {tfidf: text}, threshold: *one_in_ten}
  combined: {title: "Age, blood tests and diagnoses", features: {<<: *labs, tfidf: text}, threshold: *one_in_ten}

evaluation:
  {primary_comparison: [combined, apache], site_transfer: true, temporal: {by: hospitaldischargeyear, from: 2015},
   slices: [sex, age_years, ethnicity], bands: {age_years: [65, 80]}}
