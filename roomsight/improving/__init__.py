"""Finding where a model is weak, rounds of training there, and a model's labels for our items."""
