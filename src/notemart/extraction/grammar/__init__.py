"""How reports are phrased: what goes with what in a sentence. It knows no medicine; report types hold that."""
