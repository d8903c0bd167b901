models:
  - name: notemart__case_flow
    description: >-
      One row per task and step from all cases to those analysed. It holds no count from 1 to 10, and none follows from
      its totals. The mart attrition has the exact counts.
    config: {meta: {grain: "task, step"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - name: step
        data_type: integer
        description: >-
          The order of the steps. Step 0 is all cases, and the last leaves those that were analysed.
      - name: reason
        data_type: varchar
        description: >-
          Why this step leaves cases out, as in attrition. Null for step 0.
      - {name: left_out, data_type: bigint, description: "The cases that it leaves out."}
      - {name: cases, data_type: bigint, description: "The cases that remain after it."}
      - {name: patients, data_type: bigint, description: "Their patients. Null unless every case has a patient id."}
      - name: events
        data_type: bigint
        description: >-
          On a binary task's last step, the analysed cases that have the outcome.
      - name: hidden_because
        data_type: varchar
        description: >-
          Why a figure of this row is null, if that is to keep a count under 11 hidden.

  - name: notemart__baseline_characteristics
    description: >-
      One row per task, slice, characteristic and level, over the analysed cases without sampling weights. It holds no
      count from 1 to 10, and none follows from its totals.
    config: {meta: {grain: "task, slice, position"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - name: slice
        data_type: varchar
        description: >-
          `all`, a class such as `outcome=1`, or `period=earlier` and `period=later` under temporal validation. The
          later cases are those that were tested, and the earlier ones all the others.
      - {name: cases, data_type: bigint, description: "The cases in the slice."}
      - {name: position, data_type: integer, description: "The line of the table, which is the same in every slice."}
      - name: kind
        data_type: varchar
        description: >-
          attribute, imported score, measurement, extracted value, text (its length) or time.
      - {name: characteristic, data_type: varchar, description: "Its name."}
      - name: summary
        data_type: varchar
        description: >-
          Which of a case's measurements or extracted values it is, and in what window.
      - {name: unit, data_type: varchar, description: "The unit of its quartiles, where that is known."}
      - name: level
        data_type: varchar
        description: >-
          A category, `(other)` for the rare ones, or `(missing)`. Null for the cases that have a number.
      - {name: n, data_type: bigint, description: "The cases at this level."}
      - {name: share, data_type: double, description: "Their share of all the cases in the slice."}
      - {name: median, data_type: double, description: "Of a number that at least 11 patients of the slice have."}
      - {name: lower_quartile, data_type: double, description: "As the median."}
      - {name: upper_quartile, data_type: double, description: "As the median."}
      - name: hidden_because
        data_type: varchar
        description: >-
          Why a figure of this row is null, if that is to keep a count under 11 hidden.

  - name: notemart__predictors
    description: >-
      One row per task and thing that a model, the label or an exclusion reads.
    config: {meta: {grain: "task, role, model, member, kind, name, unit, time_window, transform"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: role, data_type: varchar, description: "predictor, label or exclusion."}
      - {name: model, data_type: varchar, description: "The model or frozen model that reads a predictor."}
      - {name: member, data_type: varchar, description: "In an ensemble, the member that reads it."}
      - name: kind
        data_type: varchar
        description: >-
          covariate, measurement, extracted value, text, codes, rule or imported score.
      - {name: name, data_type: varchar, description: "The column, test, field or rule."}
      - name: time_window
        data_type: varchar
        description: >-
          The time in which it counts, where the study narrows that. A rule's days count from index_at.
      - {name: unit, data_type: varchar, description: "Its unit, where that is known."}
      - {name: transform, data_type: varchar, description: "The form in which the model reads it."}
      - name: gaps
        data_type: varchar
        description: >-
          What a case without it gets. Fillings come from the training cases.
      - name: timing
        data_type: varchar
        description: >-
          `checked` if dates decide what is read. `assumed` if undated data is taken to be in time. `any time` if it may
          be of any date, or of any date in a rule's own window.
      - {name: terms, data_type: varchar, description: "A rule's terms, and how they are matched."}
      - {name: ignoring, data_type: varchar, description: "The kinds of mention that do not count for it."}
      - {name: codes, data_type: varchar, description: "A rule's code sets, with their codes."}

  - name: notemart__predictor_weights
    description: >-
      One row per linear model, class and each of its 50 strongest covariates, measurements and rule flags, as fitted on
      all labelled cases. A column in which fewer than 11 patients stand out has no row, and nor has a task with a class
      of under 11 patients.
    config: {meta: {grain: "task, model, class, rank"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: class, data_type: varchar, description: "{{ doc('notemart__class') }}"}
      - name: rank
        data_type: integer
        description: >-
          From 1, by how far a standard deviation of the column moves the score.
      - {name: predictor, data_type: varchar, description: "The column, such as `age_years` or `sex: f`."}
      - {name: direction, data_type: varchar, description: "Whether it `raises` or `lowers` the score."}
      - name: weight
        data_type: double
        description: >-
          The change in the score, with the other predictors held still. A penalty shrinks it towards 0.
      - name: per
        data_type: varchar
        description: >-
          The change in the predictor that it is for: `standard deviation`, `yes against no` or `higher value against
          lower`.
      - name: scale
        data_type: varchar
        description: >-
          That of the score: `log odds` after any calibration, an SVM's `margin`, the `outcome` in its own unit, or
          `class score before calibration`.
      - name: hidden_because
        data_type: varchar
        description: >-
          Why a figure of this row is null, if that is to keep a count under 11 hidden.

  - name: notemart__sample_sizes
    description: >-
      One row per task and model, with whether there are enough cases for it. It holds no count of cases from 1 to 10,
      and nothing from which one follows.
    config: {meta: {grain: "task, model"}}
    columns:
      - {name: task, data_type: varchar, description: "{{ doc('notemart__task') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('notemart__model') }}"}
      - {name: cases, data_type: bigint, description: "The cases that its models learn from."}
      - name: events
        data_type: bigint
        description: >-
          Those with the outcome. Among three or more classes, those of the rarest.
      - name: parameters
        data_type: bigint
        description: >-
          The columns of covariates, measurements and rules before any selection. An ensemble has those of its largest
          fit. Null for a tuned transformer.
      - {name: text_parameters, data_type: bigint, description: "The columns of terms, codes and vectors."}
      - name: events_per_parameter
        data_type: double
        description: >-
          The cases of the rarest class for each parameter of either kind.
      - name: cases_needed
        data_type: bigint
        description: >-
          The fewest cases for an unpenalised regression on all those parameters, by the criteria of Riley et al., at an
          R² of 0.15.
      - name: to_fit
        data_type: varchar
        description: >-
          `enough`, `too few`, `too few for its text` (enough for the other parameters), `nothing is fitted` or
          `unknown`.
      - name: to_judge
        data_type: varchar
        description: >-
          `enough` if the model scored 100 cases of each class, and else `too few`. Null for a continuous task.
      - name: hidden_because
        data_type: varchar
        description: >-
          Why a figure of this row is null, if that is to keep a count under 11 hidden.
