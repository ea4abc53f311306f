"""Open models from Hugging Face, behind the same `Trace`. Only `files` works without the extra."""
