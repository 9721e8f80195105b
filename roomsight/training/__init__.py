"""The client's side of fine-tuning: choosing examples, and reading the result."""
