"""The chat model, hosted embeddings, and the models that run on this machine."""
