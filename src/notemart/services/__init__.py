"""The only code that sends text anywhere: to OpenAI-compatible services that the study allows."""
