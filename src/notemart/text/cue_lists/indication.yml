# It is why a test or an operation was asked for, and not what that found.

- before: [referred for, referred with, referred because of, evaluation of, assessment of, investigation of,
    follow up of, follow up for, followup of, f/u, surveillance of, requested for, ordered for, performed for, done for,
    obtained for, indication for ... <be>]
  scope: until_verb
  example: A scan was ordered for [hematuria] and showed a {stone}.
- headings: [indication, indications, reason, referral, referred for, clinical details, clinical information,
    clinical info, clinical question, clinical history, patient history, clinical data, clinical notes,
    clinical context, clinical statement, referring diagnosis, ordering diagnosis, order diagnosis, admitting diagnosis,
    provisional diagnosis, preoperative diagnosis, preoperative diagnoses, pre op diagnosis, preop diagnosis]
  example: "Indication: [dyspnea]\nFindings: {edema}"
- headings: [clinical, question, request, ind]
  starts_phrase: true
  ends_phrase: true
  example: "Clinical: [murmur]\nFindings: {edema}"
- stop: [<shows>, today, now]
  example: Referred for [syncope], now {stenosis}.
