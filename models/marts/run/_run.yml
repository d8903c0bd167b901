models:
  - name: notemart__study_info
    description: One row, for the study that was built.
    config: {meta: {grain: "study"}}
    columns:
      - {name: study, data_type: varchar, description: The study's name.}
      - name: is_synthetic
        data_type: boolean
        description: Whether the data was generated. Scores on such data are not clinical evidence.
      - {name: notemart_version, data_type: varchar, description: The release that built it.}
      - {name: fold_count, data_type: integer, description: Folds in each repeat.}
      - {name: repeat_count, data_type: integer, description: Repeats of the cross-validation.}
      - {name: cases, data_type: bigint, description: Cases in the input.}
      - {name: patients, data_type: bigint, description: Patients in the input. Null unless every case has a patient id.}
      - name: has_patient_ids
        data_type: boolean
        description: Whether every case has a patient id. Otherwise one patient may be both learnt from and scored.

  - name: notemart__notices
    description: One row per thing that the build assumed or skipped.
    config: {meta: {grain: "subject, message"}}
    columns:
      - {name: subject, data_type: varchar, description: The kind of notice.}
      - {name: message, data_type: varchar, description: What happened and why.}
      - {name: notice, data_type: varchar, description: "The notice's name, which is that of its file in macros/notices."}
      - {name: task, data_type: varchar, description: "The task that it concerns, if it concerns just one."}
      - {name: about, data_type: varchar, description: "The study's models, rules or other parts that it concerns."}

  - name: notemart__attrition
    description: >-
      One row per task or input and reason for leaving rows out. A task's rows and its labelled cases in
      predictions add up to all cases.
    config: {meta: {grain: "task, unit, field, reason"}}
    columns:
      - name: task
        data_type: varchar
        description: The task that the cases were left out of. Null for rows of an input.
      - {name: unit, data_type: varchar, description: "What is counted: case, note, code, measurement, label or verdict."}
      - name: field
        data_type: varchar
        description: The text field that notes or codes were left out of, or the measurement or report that a model reads.
      - name: reason
        data_type: varchar
        description: The first reason that applies. Cases without a label are still scored by the final model.
      - {name: n, data_type: bigint, description: The number left out.}

  - name: notemart__text_summary
    description: One row per text field, and purpose and moment of prediction for which it is read.
    config: {meta: {grain: "field, purpose, predict_at"}}
    columns:
      - {name: field, data_type: varchar, description: The text field's name in the study.}
      - name: purpose
        data_type: varchar
        description: >-
          prediction, which reads only what was known by its moment; outcome, which reads what follows index_at, for a
          prediction's label; or phenotype.
      - {name: cases_with_text, data_type: bigint, description: Cases whose text is not blank.}
      - {name: distinct_texts, data_type: bigint, description: Different texts among them.}
      - {name: median_characters, data_type: double, description: The median length.}
      - name: cases_windowed
        data_type: bigint
        description: Cases whose text was too long for an embedder and was read in windows.
      - {name: predict_at, data_type: double, description: "The moment of prediction, in hours after index_at. It is 0 for other purposes."}

  - name: notemart__quality_failures
    description: >-
      One row per failed check. Nothing is published while one is an error, so a publication holds only
      warnings.
    config: {meta: {grain: "check_name, severity, subject, n, message"}}
    columns:
      - {name: check_name, data_type: varchar, description: The check.}
      - {name: severity, data_type: varchar, description: error or warn.}
      - {name: subject, data_type: varchar, description: "The file, task or mart at fault."}
      - {name: n, data_type: bigint, description: The number of offending rows.}
      - {name: message, data_type: varchar, description: What is wrong and what to do.}

  - name: notemart__runs
    description: One row, for the build that made this publication.
    config: {meta: {grain: "run_id"}}
    columns:
      - name: run_id
        data_type: varchar
        description: A hash of the other columns. Two builds of the same inputs, settings and versions share it.
      - {name: study, data_type: varchar, description: The study's name.}
      - {name: notemart_version, data_type: varchar, description: The release that built it.}
      - {name: versions, data_type: varchar, description: "The versions of Python and the main packages, as JSON."}
      - name: settings
        data_type: varchar
        description: The study with its includes resolved, as JSON, without the names that it scrubs.
      - {name: inputs, data_type: varchar, description: "Each input's number of rows and fingerprint, as JSON."}
