-- Each check has a file in macros/checks/labels.
{{ notemart.union_of([
    notemart.check_labels_in_classes(),
    notemart.check_verdicts_in_classes(),
    notemart.check_label_weights(),
    notemart.check_missing_rate(),
    notemart.check_min_prevalence(),
    notemart.check_max_prevalence(),
    notemart.check_class_size(),
    notemart.check_conflicting_labels(),
    notemart.check_conflicting_text(),
    notemart.check_agreement(),
    notemart.check_drift(),
    notemart.check_leaking_covariate(),
    notemart.check_expectations(),
]) }}
