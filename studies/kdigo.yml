# KDIGO stages over each whole stay, from cases (with weight_kg) and measurements alone.
version: 2

kdigo:
  baseline: rolling  # the lowest creatinine of the 7 days before each reading
  creatinine_hours: none
  urine_hours: none
