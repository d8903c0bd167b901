{{ notemart.gated(ref('notemart__checked_inputs'), ref('notemart__task_failures')) }}
