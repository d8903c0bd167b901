{{ notemart.gated(ref('notemart__study'), ref('notemart__input_failures')) }}
