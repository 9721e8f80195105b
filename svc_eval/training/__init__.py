"""Fine-tuning with LoRA, as a job. Only what a step calls imports torch."""
