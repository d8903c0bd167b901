"""Fine-tuning of language models. All but `tuned` import torch, so they are imported only when needed."""
