# What text/layout.py needs to find sentences and headings.

# A full stop after one of these never ends a sentence.
abbreviations: [dr, drs, mrs, prof, st, vs, e.g, i.e, cf, approx, appx, est, fig, figs, sq, gr, mod, conc, regurg, lt,
  rt, ant, lat, inf, sup, abd, fam, evid, poss, prob, susp, incl, esp]
# These are titles only with a capital and a small letter. MR and MS are findings.
titles: [Mr, Ms]
# A full stop after one of these ends a sentence, unless a small letter or a digit follows it.
final_abbreviations: [bilat, hx, dx, tx, sx, rx, fx, pt, pts, neg, pos, etc, "no", sig, prev, yr, yrs, wk, wks, mo, mos,
  hr, hrs, min, max, sec, sp, spp, staph, strep, resp, pulm, temp, wt, ht, post, med, meds, dept, hosp, nos, sev, diff]
# After a single letter and a full stop, these go on with the name of an organism in whatever case they are written.
species: [coli, diff, difficile, pylori, aureus, pneumoniae, influenzae, albicans, aeruginosa, faecalis, faecium,
  tuberculosis, epidermidis, pyogenes, falciparum, jirovecii, gonorrhoeae, trachomatis, meningitidis]
# A line that ends in one of these was wrapped, and goes on in the next.
unfinished: [a, an, the, any, and, or, of, with, without, to, at, by, for, in, is, are, has, there, denies, with no,
  and no, is no, are no, was no, has no, ejection, half]
# A short line that ends in one of these is a heading, with or without a colon.
heading_words: [history, hx, pmh, pmhx, fhx, hpi, ros, illness, complaint, course, exam, examination, systems, findings,
  impression, impressions, conclusion, conclusions, summary, interpretation, assessment, plan, recommendation,
  recommendations, measurement, measurements, result, results, report, opinion, comment, comments, description,
  technique, procedure, procedures, indication, indications, comparison, medications, allergies, diagnosis, diagnoses,
  list, instructions, precautions, vitals, labs, imaging, background, subjective, objective, disposition, discussion,
  details, information, immunizations, immunisations]
# An answer that leaves nothing more to be said under its heading.
empty_answers: [none, nil, negative, unremarkable, noncontributory, non contributory, not contributory, unknown, n/a,
  not significant, not relevant, nothing significant, nothing of note, not on file, none known, reviewed]
