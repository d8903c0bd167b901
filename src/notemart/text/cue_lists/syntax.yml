# Phrases that do another job in a sentence than their words would alone. The longer phrase decides.

end: [positive for, notable for, remarkable for, <comma> only, <comma> just, <comma> yet]

# These end a list, but not a clause.
adjunct: [due to, owing to, secondary to, related to, attributed to, apart from, aside from, other than, save for,
  in spite of, status post, in the setting of, in the context of, in view of, in light of, on account of,
  as a result of, on a background of, complicated by, followed by, prior to, <comma> with, and with]

# A cue passes through these to what follows them, although they hold a preposition or a verb.
link:
  - <evidence> of
  - <evidence> for
  - <test> for
  - history <be> significant for
  - history <be> positive for
  - significant for
  - suspicious for
  - concerning for
  - worrisome for
  - diagnostic for
  - need for
  - requirement for
  - role for
  - candidate for
  - treated for
  - completion of
  - placement of
  - insertion of
  - associated with
  - infection with
  - infected with
  - accompanied by
  - <evidence> related to
  - <evidence> attributable to
  - <evidence> to diagnose
  - <evidence> suggesting
  - <evidence> indicating
  - consistent with
  - compatible with
  - in keeping with
  - diagnosed with
  - diagnosed as
  - dx with
  - involved by
  - present with
  - problem with
  - problems with
  - issues with
  - trouble with
  - difficulty with
  - difficulties with
  - suffer from
  - suffering from
  - complain of
  - complaining of
  - proceed with
  - proceed to
  - proceeding with
  - proceeding to
  - to <have>
  - to be
  - to <shows>
  - to support
  - to represent
  - to undergo
  - to need
  - to require
  - to develop
  - that would <shows>
  - which would <shows>
  - such as
  - including
  - like
  - e.g.
  - for example
  - specifically
  - in particular

join: [as well as]

preposition: [as a, as an, as the, as part of, as per]

# Parts of one name.
word: [the following, mild to moderate, moderate to severe, trace to mild, small to moderate, moderate to large,
  in situ, as yet, so far, thus far, at all, at this time, at present, up to date, hepatitis a, influenza a, vitamin a,
  type i, type a, stage i, grade i, class i, group a]
