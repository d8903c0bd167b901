"""What a model's scores rest on. These describe the final model, which learnt from all labelled cases."""
