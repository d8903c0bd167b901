# The items of TRIPOD+AI, with their own numbers and in our own short words. The statement has the full wording:
# Collins GS, Moons KGM, Dhiman P, et al. BMJ 2024;385:e078378. https://doi.org/10.1136/bmj-2023-078378
#
#   at           The anchors that an item needs, where TASK stands for each prediction task.
#   also_at      Anchors that add to it, where the page has them.
#   authors_add  What no build can know. The item is then reported only in part.
#   about        The topic under the study's `about` in which its authors can state it.
#   partly_if    The kinds of caution under which it is reported only in part, each with what is lacking.
#   hint         A note for an item that is the authors' to write.
#   only_if      A fact of the study, without which the item does not apply.
#
# An item with none of its anchors on the page is the authors' to write.

unless:
  development: No model was developed here.
  evaluation: "No frozen model, rule or imported score was evaluated, and no model on later cases."
  updating: No existing model was recalibrated.
  sites: The study names no more than one site.

items:
  - {item: 1, topic: Title, asks: "Name the kind of study, its population and its outcome", hint: The report's heading may serve as a start.}
  - {item: 2, topic: Abstract, asks: Summarise the study, at: [results], authors_add: "The abstract itself, which has a checklist of its own."}

  - {item: 3a, topic: Background, asks: "The clinical problem, and the models that exist for it"}
  - {item: 3b, topic: Background, asks: "For whom the model is meant, who would use it, and when"}
  - {item: 3c, topic: Background, asks: Known inequalities in health between groups}
  - {item: 4, topic: Objectives, asks: "The aims, and whether a model is developed or validated", about: aims}

  - {item: 5a, topic: Data, asks: "Where the data came from, why, and whom they represent", about: source}
  - {item: 5b, topic: Data, asks: When cases were collected and followed up, about: dates}
  - {item: 6a, topic: Participants, asks: The setting and its centres, also_at: [sites-TASK], authors_add: "The kind of setting, and where the centres are.", about: setting}
  - {item: 6b, topic: Participants, asks: Who was eligible, at: [outcome-TASK], also_at: [flow-TASK], authors_add: The criteria by which the data were exported.}
  - {item: 6c, topic: Participants, asks: "Treatments, and how the analysis dealt with them"}
  - {item: 7, topic: Data preparation, asks: How the data were prepared and checked, at: [attrition, labels], authors_add: "What was done before the export, and whether it differed between groups.", about: preparation}
  - {item: 8a, topic: Outcome, asks: The outcome and its horizon, at: [outcome-TASK], authors_add: "Why it was chosen, how it was recorded, and whether alike in all groups."}
  - {item: 8b, topic: Outcome, asks: "Who judged the outcome, if that took judgement"}
  - {item: 8c, topic: Outcome, asks: Whether they were blinded}
  - {item: 9a, topic: Predictors, asks: How the candidates were chosen, only_if: development}
  - {item: 9b, topic: Predictors, asks: "Each predictor, with how and when it was measured", at: [predictors-TASK], authors_add: "How they were measured, when the undated ones were, and any blinding."}
  - {item: 9c, topic: Predictors, asks: "Who judged the predictors, if that took judgement"}
  - {item: 10, topic: Sample size, asks: "How the size came about, and whether it is enough", at: [size-TASK], authors_add: "Why the study has this size, and any calculation made beforehand."}
  - {item: 11, topic: Missing data, asks: How gaps were handled and why data were left out, at: [methods-missing, flow-TASK], also_at: [baseline-TASK, predictors-TASK, attrition]}
  - {item: 12a, topic: Analysis, asks: How the data were divided, only_if: development, at: [methods-validation]}
  - {item: 12b, topic: Analysis, asks: How predictors were coded and scaled, only_if: development, at: [methods-predictors], also_at: [predictors-TASK]}
  - {item: 12c, topic: Analysis, asks: "The models, their tuning and their internal validation", only_if: development, at: [methods-models, methods-validation], authors_add: Why these kinds of model were chosen.}
  - {item: 12d, topic: Analysis, asks: How differences between centres were dealt with, only_if: sites, at: [methods-sites]}
  - {item: 12e, topic: Analysis, asks: The measures of performance and of comparison, at: [methods-measures]}
  - {item: 12f, topic: Analysis, asks: How an existing model was updated, only_if: updating, at: [methods-models]}
  - {item: 12g, topic: Analysis, asks: How an evaluated model's predictions were computed, only_if: evaluation, also_at: [methods-models, methods-frozen], authors_add: How any score from outside this study was computed.}
  - {item: 13, topic: Class imbalance, asks: "Any correction for it, and recalibration afterwards", at: [methods-imbalance]}
  - {item: 14, topic: Fairness, asks: What was done for fairness and why, also_at: [subgroups-TASK], authors_add: "The approach and its reasons. Figures are given by subgroup, and no model was adjusted for fairness."}
  - {item: 15, topic: Model output, asks: "What a model gives, and how its threshold was set", only_if: development, at: [methods-output], also_at: [threshold-TASK], authors_add: The clinical reason for a threshold.}
  - {item: 16, topic: Training and evaluation, asks: How the two sets of data differ, also_at: [methods-validation, methods-frozen, later-TASK], authors_add: "Any differences in setting, eligibility or definitions between sites or periods."}
  - {item: 17, topic: Ethics, asks: The committee's approval and the patients' consent, about: ethics}

  - {item: 18a, topic: Open science, asks: Funders and their part, about: funding}
  - {item: 18b, topic: Open science, asks: Competing interests, about: interests}
  - {item: 18c, topic: Open science, asks: "The protocol, if there is one", about: protocol}
  - {item: 18d, topic: Open science, asks: "The registration, if there is one", about: registration}
  - {item: 18e, topic: Open science, asks: How to get the data, about: data_access}
  - {item: 18f, topic: Open science, asks: How to get the code, at: [methods-software], authors_add: Where the study file and the export's code can be had., about: code_access}
  - {item: 19, topic: Involvement, asks: The part that patients and the public had, about: involvement}

  - {item: 20a, topic: Participants, asks: "The flow of cases, with and without the outcome", at: [flow-TASK, follow-up-TASK]}
  - {item: 20b, topic: Participants, asks: Their characteristics and missing values, at: [baseline-TASK], authors_add: "Key dates, treatments, and differences between sources or groups."}
  - {item: 20c, topic: Participants, asks: The evaluated cases beside those of development, only_if: evaluation, also_at: [periods-TASK], authors_add: "That comparison for any model from elsewhere."}
  - {item: 21, topic: Development, asks: Cases and events in each analysis, at: [task-TASK], also_at: [size-TASK, later-TASK, sites-TASK, subgroups-TASK]}
  - {item: 22, topic: Specification, asks: "The whole model, so that others can use it", only_if: development, at: [methods-software], also_at: [weights-TASK], authors_add: "The whole model, which this page does not hold, and the terms on which it is shared."}
  - {item: 23a, topic: Performance, asks: "Figures with intervals, also for key subgroups", at: [task-TASK, subgroups-TASK], also_at: [primary-TASK, threshold-TASK, calibration-TASK, decision-TASK, later-TASK, frozen], partly_if: {thin subgroups: Figures for the subgroups that are too small here.}}
  - {item: 23b, topic: Performance, asks: How performance varies between centres, only_if: sites, at: [sites-TASK], also_at: [transfer-TASK], partly_if: {only pools: "The variation between single sites, which pools cannot show."}}
  - {item: 24, topic: Updating, asks: The updated model and its performance, only_if: updating, at: [task-TASK], also_at: [calibration-TASK], authors_add: "The new intercept and slope, which the mart model_fits has."}

  - {item: 25, topic: Interpretation, asks: "What the results mean, also for fairness"}
  - {item: 26, topic: Limitations, asks: What could bias the results or limit their reach, at: [limits], authors_add: "Those of the data and the setting, which only the authors know.", about: limits}
  - {item: 27a, topic: Use in care, asks: What to do about poor or missing inputs, only_if: development}
  - {item: 27b, topic: Use in care, asks: What users must do and know, only_if: development}
  - {item: 27c, topic: Use in care, asks: What should be studied next}
