# It is named as something that could happen: in advice, as a risk, or as what is screened for or prevented.

- before: [if, unless, in case, in case of, in the event of, in the event that, should <subject>, provided that,
    were <subject> to]
  scope: clause
  example: If she develops [fever] or [chills], start {cefazolin}.
- before: [should]
  starts_phrase: true
  scope: clause
  example: Should [fever] develop, start {cefazolin}.
- before: [return for, return with, come back for, call for, call with, <turn_to> ... <clinician> ... for,
    <turn_to> ... <clinician> ... with, notify ... of, seek ... for, report any, <told> to report, return precautions,
    precautions for, warning signs, red flags include, red flag symptoms include]
  scope: clause
  example: Return to the clinic for any [bleeding] or [fainting].
- before: [watch for, watch out for, watched for, watching for, look out for, monitor for, monitored for,
    monitoring for, monitor ... for, observe for, observed for, observe ... for, alert for, vigilant for,
    surveillance for, screen for, screened for, screening for, tested for, test for, testing for, will check,
    send <specimen> for, <specimen> (<be>) sent for]
  example: Monitor for [hypoglycemia].
- before: [prn, prn for, as needed for, as required for, when needed for, if needed for, hold for, hold ... for]
  scope: alternatives
  example: Hold metoprolol for [bradycardia] or [hypotension].
- before: [risk of, risks of, risk for, risk factor for, risk factors for, chance of, chances of, danger of, fear of,
    afraid of, prone to, predisposed to, predisposition to, susceptible to, potential for]
  example: She is at high risk of [falls] because of {neuropathy}.
- before: [include, includes, included, including, such as, limited to, exclusive of, namely, ":"]
  only_after: [risks, risk of ... <operation>, side effects, adverse effects, possible complications,
    potential complications, complications of ... <operation>, complications include, risks and complications]
  scope: sentence
  example: The risks of the operation were explained to her, including [bleeding]; [infection]; and [stroke].
- before: [risk and complications of, risks and complications of, risks are, risks were, risks explained,
    risks discussed, complications include, not limited to, <can> cause, <can> lead to, <can> result in, <can> develop,
    <can> experience, <can> be complicated by, <can> precipitate, <can> trigger, <can> produce, will develop,
    would cause, would develop]
  scope: clause
  example: This drug can cause [cough].
- before: [prevent, prevents, preventing, prevention of, to avoid, avoid, avoiding, prophylaxis for,
    prophylaxis against, prophylaxis of, ppx for, protect against, guard against, protection against,
    vaccinated against, vaccinated for, vaccination against, vaccination for, vaccine for, vaccine against,
    immunized against, immunised against, immunized for, immune to]
  example: Aspirin to prevent [stroke].
- before: [warned about, warned of, warned regarding, cautioned about, counseled on signs, counselled on signs,
    educated on signs, educated about signs, taught ... signs, reviewed signs, discussed signs,
    informed of ... possibility]
  example: She was warned about [drowsiness].
- before: [counseled about, counselled about, counseled regarding, counselled regarding, exposure to, exposed to,
    contact of, outbreak of, advice about, information about, leaflet about]
  of_conditions: true
  example: He was counselled about [hypoglycemia].

- after: [prophylaxis, ppx, prevention, precautions, risk, screening, screen, vaccine, vaccines, vaccination,
    vaccinations, immunization, immunisation, immunizations, booster, shot, jab, test, testing, serology, swab, pcr]
  scope: alternatives
  ends_phrase: true
  example: "{Heparin} for [DVT] prophylaxis."
- after: [prophylaxis, ppx, prevention, precautions, risk, screening, screen, vaccine, vaccines, vaccination,
    vaccinations, immunization, immunisation, immunizations, booster, shot, jab, test, testing, serology, swab, pcr,
    panel]
  scope: word
  example: "[Influenza] vaccine given."
- after: [exposure, contact, contacts, protocol, awareness]
  scope: word
  of_conditions: true
  example: "[Tuberculosis] exposure, and {asbestos} exposure."
- after: [<can> occur, <can> develop, <can> result, <can> follow, <be> a risk, <be> a ... risk,
    <be> a possible complication, <be> a ... side effect, <be> possible side effects, <be> risks]
  example: "[Nausea] may occur."
- after: [only if]
  of_conditions: false
  example: "[Transfusion] only if he bleeds."
- headings: [risks, return precautions, warning signs, red flags, immunizations, immunisations, vaccinations, vaccines,
    prophylaxis, ppx, screening, when to call, when to seek, reasons to return]
  example: "Return precautions:\n- [Fever]\n- [Vomiting]"

- pseudo: [if any <close>, if any <comma>, if needed, if necessary, if possible, if tolerated, if required,
    if indicated, if anything, if not, if you could, if you would, even if, if so]
  example: Oxygen if needed, since he has {emphysema}.
- pseudo: [should <verb>, should <auxiliary>, should <undergo>, should <not>, should follow, should remain]
  example: Should continue {insulin}.
- pseudo: [risk factors include, risk factors including, tested positive for, positive <test> for, return visit for,
    will return for, on call for, return ... <time> for, <clinician> ... <time> for]
  example: He has a positive test for {syphilis}.
- stop: [given <possessive>, because of, in view of, in light of]
  example: The risks include [bleeding], given her {cirrhosis}.
- unless_before: [<definite>, patient 's, worsening of, progression of, spread of, exacerbation of, recurrence of,
    of complications of, of complications from, further, another, <positive>]
  scope: word
  example: Call if her {rash} spreads.
- unless_after: [persists, persist, persisted, continues, continue, worsens, worsen, improves, improve, resolves,
    recurs, recur, returns, progresses, spreads, gets worse, <not> improve, <not> improving, <not> resolve,
    <not> settle, <not> better, <not> controlled, fails to, remains]
  example: Call if {cough} persists.
- unless_after: [<positive>, <test> (<be>) <positive>, <test> came back <positive>, <test> returned <positive>,
    <test> <separator> <positive>, <be> <negative>, <have> confirmed]
  example: The {HIV} test was positive.
