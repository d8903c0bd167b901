# MIMIC-IV (MIT Laboratory for Computational Physiology), laid out as on PhysioNet, with folders hosp and icu.
# MIMIC-IV-Note is read too, if its folder note is beside them.
# The open demo of 100 patients is at https://physionet.org/content/mimic-iv-demo/2.2/. A case is an admission.
version: 2

files:
  admissions: {path: hosp/admissions, times: [admittime, dischtime, edregtime]}
  patients: {path: hosp/patients, numbers: [anchor_age, anchor_year], times: dod}
  labevents: {path: hosp/labevents, times: charttime}
  diagnoses_icd: hosp/diagnoses_icd
  procedures_icd: {path: hosp/procedures_icd, times: chartdate}
  d_icd_diagnoses: hosp/d_icd_diagnoses
  d_icd_procedures: hosp/d_icd_procedures
  inputevents: {path: icu/inputevents, numbers: patientweight}
  outputevents: {path: icu/outputevents, numbers: value, times: charttime}
  procedureevents: icu/procedureevents

inputs:
  # Procedures are dated by the day. Risk is predicted as the day of the first one ends.
  cases:
    select: >-
      select
        hadm_id as case_id, subject_id as patient_id, gender as sex,
        anchor_age + year(admittime) - anchor_year as age_years,
        (select median(patientweight) from inputevents i where i.hadm_id = a.hadm_id) as weight_kg,
        index_at, dischtime as ended_at, if(index_at < dischtime, 'yes', 'no') as in_hospital_after_procedure
      from admissions a join patients using (subject_id)
      left join (select hadm_id, min(chartdate) + interval 1 day as index_at from procedures_icd group by 1) using (hadm_id)
  codes:
    - select: >-
        select hadm_id as case_id, 'icd' || icd_version || 'cm' as code_system, icd_code as code,
          long_title as description, seq_num as position
        from diagnoses_icd left join d_icd_diagnoses using (icd_code, icd_version)
    - select: >-
        select hadm_id as case_id, if(icd_version = '9', 'icd9proc', 'icd10pcs') as code_system, icd_code as code,
          long_title as description, seq_num as position, chartdate as coded_at
        from procedures_icd left join d_icd_procedures using (icd_code, icd_version)
  notes:
    # A note is known once it is stored. Its charttime is only the day of discharge, or the time of the examination.
    - from: note/discharge
      optional: true
      columns: {case_id: hadm_id, patient_id: subject_id, note_type: "'discharge'", written_at: storetime}
    - from: note/radiology
      optional: true
      columns: {case_id: hadm_id, patient_id: subject_id, note_type: "'radiology'", written_at: storetime}
  measurements:
    # A fifth of the creatinines have no admission id, so they are joined by patient and time.
    - select: >-
        select a.hadm_id as case_id, charttime as measured_at, 'creatinine' as name, valuenum as value, valueuom as unit
        from labevents l join admissions a
          on l.subject_id = a.subject_id and charttime between least(edregtime, admittime) and dischtime
        where itemid = '50912'
    # Bladder irrigant that went in (227488) is taken off the irrigant and urine that came out (227489), as in
    # mimic-code. They are not always charted together, so it goes with the nearest outflow from 30 minutes before to a
    # day after. A net below zero says nothing of the urine, and is left out as impossible.
    - select: >-
        with volumes as (
          select hadm_id, charttime, value from outputevents
          where itemid in (
            '226557', '226558', '226559', '226560', '226561', '226563', '226564', '226565', '226567', '226584', '227489'
          )
          union all
          select hadm_id, coalesce((
              select arg_min(outflow.charttime, (abs(epoch(outflow.charttime - inflow.charttime)), outflow.charttime))
              from outputevents outflow
              where outflow.itemid = '227489' and outflow.stay_id = inflow.stay_id
                and outflow.charttime - inflow.charttime between interval '-30 minutes' and interval '1 day'
            ), charttime), -abs(value)
          from outputevents inflow where itemid = '227488'
        )
        select hadm_id as case_id, charttime as measured_at, 'urine_output' as name, sum(value) as value, 'mL' as unit
        from volumes group by all
    - select: >-
        select hadm_id as case_id, starttime as measured_at, 'dialysis' as name, 1 as value, null as unit
        from procedureevents
        where itemid in ('225441', '225802', '225803', '225805', '225809', '225955')
  labels:
    select: >-
      from admissions join patients using (subject_id)
      join (select hadm_id, min(chartdate) + interval 1 day as index_at from procedures_icd group by 1) using (hadm_id)
    columns: {case_id: hadm_id}
    wide:
      days_to_discharge: epoch(dischtime - index_at) / 86400
      death_in_hospital: hospital_expire_flag
      death_in_30_days: coalesce(dod < index_at + interval 30 days, false)
      discharge_in_12_hours: dischtime <= index_at + interval 12 hours and hospital_expire_flag = '0'

text:
  procedures: {code_systems: [icd9proc, icd10pcs], show_codes: false}
  radiology: radiology

rules: {aki: aki, esrd: esrd}

cohorts: {coded_aki: aki}

kdigo: {baseline: rolling, creatinine_hours: none, urine_hours: none, exclude: esrd}

tasks:
  aki_creatinine: {purpose: phenotype, label: {kdigo: any_creatinine_stage}, exclude: esrd}
  aki_any: {purpose: phenotype, label: {kdigo: any_stage}, exclude: esrd}
  days_to_discharge: {kind: continuous, only: &staying {in_hospital_after_procedure: yes}}
  death_in_hospital: {only: *staying, at_risk: in_hospital}
  death_in_30_days: {only: *staying}
  discharge_in_12_hours: {only: *staying}

tunings:
  foundation: {recipe: foundation, model: emilyalsentzer/Bio_ClinicalBERT, field: procedures}

models:
  icd_rule: {rule: aki, tasks: [aki_creatinine, aki_any]}
  baseline:
    tasks: &risks [days_to_discharge, death_in_hospital, death_in_30_days, discharge_in_12_hours]
    features: {covariates: [sex, age_years]}
  tfidf: {tasks: *risks, features: {tfidf: procedures}}
  embedding: {tasks: *risks, features: {embedding: procedures}}
  radiology: {tasks: *risks, enabled: false, features: {tfidf: radiology}}  # with MIMIC-IV-Note: `--with radiology`
  foundation:  # off until `--with foundation`
    {tasks: *risks, enabled: false, repeats: 1, features: {embedding: {fields: procedures, embedder: foundation}}}
