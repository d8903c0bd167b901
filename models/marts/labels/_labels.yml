models:
  - name: notemart__label_offenders
    description: One row per label check, task and offender.
    config: {meta: {grain: "check_name, task, subject"}}
    columns:
      - {name: check_name, data_type: varchar, description: The check.}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - name: subject
        data_type: varchar
        description: The case, class, group, covariate, pair of labellers or expectation at fault.
      - {name: value, data_type: double, description: "What was measured. For a check on cases, how many offend."}
      - {name: threshold, data_type: double, description: The study's limit.}
      - {name: severity, data_type: varchar, description: error or warn.}
      - name: is_accepted
        data_type: boolean
        description: Whether the study lists it under quality.accepted, so that it fails no test.

  - name: notemart__expectation_results
    description: One row per expectation that Great Expectations ran.
    config: {meta: {grain: "check_name, task, subject, severity"}}
    columns:
      - name: check_name
        data_type: varchar
        description: A built-in check, or `expectations` for the user's own suites.
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: subject, data_type: varchar, description: What was checked.}
      - {name: severity, data_type: varchar, description: "What a failure is: error or warn."}
      - {name: threshold, data_type: double, description: "The study's limit, for a built-in check."}
      - {name: expectation, data_type: varchar, description: The expectation's type.}
      - {name: success, data_type: boolean, description: Whether it was met.}
      - {name: observed, data_type: double, description: "The observed number, or the count of unexpected rows."}

  - name: notemart__label_review_queue
    description: One row per label that the best model doubts and no reviewer has judged.
    config: {meta: {grain: "case_id, task"}}
    columns:
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: label, data_type: varchar, description: "{{ doc('notemart__label') }}"}
      - {name: suggested, data_type: varchar, description: The label that the model would give.}
      - {name: rank, data_type: bigint, description: "From 1 for the most doubtful, over all tasks."}
      - name: rank_in_direction
        data_type: bigint
        description: The same, among rows with this label and suggestion.
      - {name: confidence, data_type: double, description: The calibrated out-of-fold probability of the given label.}
      - {name: is_confident_error, data_type: boolean, description: Whether confident learning counts it as an error.}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - name: repeats_disagreeing
        data_type: bigint
        description: Repeats in which the model's decision differed from the label.
      - {name: repeats, data_type: bigint, description: Repeats that the model ran.}

  - name: notemart__label_review_rounds
    description: One row per task, round of review and party that the verdicts went against.
    config: {meta: {grain: "task, round, who_was_wrong"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: round, data_type: integer, description: "The round, from 1."}
      - {name: who_was_wrong, data_type: varchar, description: "label, model, both or neither."}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}

  - name: notemart__corrected_metrics
    description: >-
      One row per metric and set of labels, for tasks that have verdicts. The models learnt from the corrected ones.
    config: {meta: {grain: "task, model, labels, class, metric"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - name: labels
        data_type: varchar
        description: original or corrected. Corrections that a model prompted flatter it.
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - {name: metric, data_type: varchar, description: "{{ doc('notemart__metric') }}"}
      - {name: value, data_type: double, description: "{{ doc('notemart__value') }}"}
      - {name: n, data_type: bigint, description: "{{ doc('notemart__n') }}"}
      - {name: events, data_type: bigint, description: "{{ doc('notemart__events') }}"}
      - {name: reason, data_type: varchar, description: "{{ doc('notemart__reason') }}"}
      - {name: slice, data_type: varchar, description: "{{ doc('notemart__task_slice') }}"}

  - name: notemart__outcome_times
    description: >-
      One row per prediction whose analysed cases have an outcome. Only an outcome with a time can be checked to follow
      the moment of prediction.
    config: {meta: {grain: "task"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: outcomes, data_type: bigint, description: "The analysed cases that have it, by their given or derived label."}
      - {name: timed, data_type: bigint, description: How many of those have its time.}

  - name: notemart__task_designs
    description: One row per task, with how its labelled cases were chosen and whom its figures are about.
    config: {meta: {grain: "task"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - name: design
        data_type: varchar
        description: "`sample` (drawn by notemart), `weights` (from labels.weight), `strata` (named by the task) or `none`."
      - {name: sample, data_type: varchar, description: The validation sample that judges the task.}
      - name: slice
        data_type: varchar
        description: >
          The slice under which its figures stand: `all`; `sampled`, if the design covers only a part of the population;
          or `labelled`, if there is no design and the labelled cases cannot stand for the rest.
      - {name: reason, data_type: varchar, description: "Why the slice is not `all`, and the remedy."}
      - {name: cases, data_type: bigint, description: The number of cases that the slice holds.}
      - name: edited_rules
        data_type: varchar
        description: The task's rules that were edited or added after charts of the sample were read.

  - name: notemart__review_samples
    description: One row per sample and chart that was drawn and is still in its task's population.
    config: {meta: {grain: "sample, case_id"}}
    columns:
      - {name: sample, data_type: varchar, description: The sample's name.}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: case_id, data_type: varchar, description: "{{ doc('notemart__case_id') }}"}
      - {name: use, data_type: varchar, description: validate or train.}
      - {name: stratum, data_type: varchar, description: The stratum that it was drawn from. Null in a training sample.}
      - {name: probability, data_type: double, description: Its chance of being drawn. Null in a training sample.}
      - {name: position, data_type: bigint, description: "Its place in the order of reading, from 1."}
      - {name: verdict, data_type: varchar, description: "A label, `unsure` or `disputed`. Null until it is read."}
      - {name: reviewers, data_type: bigint, description: How many have read it.}

  - name: notemart__review_progress
    description: One row per sample and stratum, with the flow of its charts.
    config: {meta: {grain: "sample, stratum"}}
    columns:
      - {name: sample, data_type: varchar, description: The sample's name.}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: sample_number, data_type: bigint, description: A task's latest sample has the highest. A training sample has none.}
      - {name: use, data_type: varchar, description: validate or train.}
      - {name: stratum, data_type: varchar, description: The stratum. A training sample has none.}
      - {name: cases, data_type: bigint, description: Its cases that are still in the population.}
      - {name: drawn, data_type: bigint, description: The charts that were drawn from them.}
      - {name: read, data_type: bigint, description: "Those with a verdict, the unsure and disputed ones included."}
      - {name: unsure, data_type: bigint, description: Those whose verdict is unsure.}
      - {name: disputed, data_type: bigint, description: "Those on which reviewers differ, and that nobody has settled."}
      - {name: events, data_type: bigint, description: "Those whose verdict is yes, for a binary task."}
      - {name: weight, data_type: double, description: "The cases that a labelled chart stands for, on average."}
      - {name: judges, data_type: boolean, description: Whether the task's figures come from this sample.}
      - {name: out_of_order, data_type: bigint, description: "The read charts that cannot count yet, since they were plainly picked from among the others."}

  - name: notemart__review_agreement
    description: One row per sample in which a second reviewer has read charts.
    config: {meta: {grain: "sample"}}
    columns:
      - {name: sample, data_type: varchar, description: The sample's name.}
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: double_read, data_type: bigint, description: The charts that two or more reviewers have read.}
      - {name: agreed, data_type: bigint, description: Those on which the first two gave the same verdict.}
      - {name: agreement, data_type: double, description: Their share.}
      - {name: kappa, data_type: double, description: "Cohen's kappa of those two verdicts, with unsure as a class."}
      - {name: settled, data_type: bigint, description: The disagreements that were settled.}
