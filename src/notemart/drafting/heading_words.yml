# What the words of a heading, or of a file's name, say about its contents. A word can be in several lists, and a plural
# counts as its singular. List only words that many hospitals use, never one data set's own heading.

# Ids
id: id identifier key no num nr nbr number sk ref uid uuid guid pid csn mrn accession
row: row index idx unnamed line seq sequence rank position instance
patient: patient pat pt subject subj person participant member beneficiary mrn pid empi mpi nhs
case: case encounter enc visit admission hadm stay episode spell csn operation surgery hospitalization hospitalisation
  attendance cohort
site: site hospital hosp centre center facility institution organization organisation clinic campus
staff: provider caregiver physician doctor nurse author surgeon user clinician attending prov staff
contact: address street city zip postcode phone email ssn passport url

# Times
time: time date datetime timestamp dt dttm dtm instant ts at
offset: offset time timestamp elapsed since from after relative
seconds: second sec
minutes: minute min
hours: hour hr
days: day
months: month
years: year yr
stay_length: los
duration: los length duration total
start: index start admit admitted admission admsn adm arrival arrived in begin entry enrolment enrollment enrolled
  baseline presentation presented surgery operation op procedure visit encounter randomisation randomization
end: end ended stop discharge discharged disch dis dc out exit departure depart left finish
discharge: discharge discharged disch dis dc disposition disp
recorded: store stored entered entry filed signed written recorded created result resulted issued verified reported note
  authored documented
birth: birth dob born birthdate
follow_up: followup follow fu contact censor censored seen
clerical: updated update modified extract extracted export exported load loaded valid

# What is known at the start
age: age
sex: sex gender
trait: age sex gender race ethnicity ethnic height ht weight wt bmi bsa asa smoking smoker emergency emergent elective
  urgency urgent
subgroup: race ethnicity ethnic
before: preop preoperative pre baseline history hx prior previous comorbidity comorbid triage presenting
at_start: admit admission admsn adm arrival initial
# These add nothing to a trait, as in `smoking_status` and `Patient Age (years)`.
filler: patient pat pt at in on of is anchor year yr month day cm kg m m2 lb inch status source value concept id code
  name c group band class category score grade physical birth index start surgery operation case
count: count number num n times
# A column with one of these may be written after the outcome, whatever else its heading says.
late: discharge discharged disch disposition disp death died dead deceased expire expired mortality survival survived
  actual outcome los length duration post postop postoperative intra intraop intraoperative total last final icu
  readmission readmit readmitted readm complication cost charge max min worst peak change delta followup follow fu after next
  end predicted

# Outcomes
label: label outcome
# These name an outcome only as a whole heading.
bare_label: target y
# A column with one of these is about an outcome, and is none.
estimate: predicted prediction expected risk score probability prob rate cause reason
death: death died dead deceased expire expired mortality dod
survival: survival survived survivor alive
event: complication event endpoint adverse relapse recurrence reoperation
after_stay: readmission readmit readmitted readm
in_stay: hospital hosp inhosp inhospital inpatient
ward: icu ward
status: status vital

# Text, codes and measurements
text: text txt note narrative report letter summary impression finding transcription comment string body content
  complaint history assessment indication
kind: type category kind class
name: name label title description desc display term parameter test analyte component item variable
code: code icd cpt hcpcs snomed loinc rxnorm ndc atc opcs concept
icd: icd
diagnosis: diagnosis diagnoses diag dx condition problem
procedure: procedure proc pcs px operation surgery
drug: drug medication med prescription rx
system: system version vocabulary scheme set
value: value val result reading
unit: unit uom measure
reference: range low high lower upper normal flag
money: cost charge price payment paid coverage expense revenue income
task: task field outcome
origin: source

# These count only as whole words: `prealbumin` is a test.
never_inside: pre hx
# Words that only help to split a heading whose words are run together.
other: lab chart health unique location path order care ed reg org spec
