# The parts from which clinical words are coined. No word list has every such word, so these tell fuzzy matching that
# "hyperextension" is a word of its own, and that a "ventriculotomy" is no misspelt "ventriculostomy".
beginnings: >-
  ab ad ante anti dys ecto endo epi exo extra hemi hyper hypo infra inter intra macro micro non para peri poly post pre
  retro semi sub super supra trans
  ileo ilio myelo myo nephro neuro ureter urethr utero
endings: >-
  ectomy ostomy otomy ostoma otome oplasty oscopy oscope ology ogram ography
  itis osis iasis oma osa emia uria penia pathy algia phagia phasia plasia plegia trophy tropia
