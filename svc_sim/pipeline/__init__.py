"""The main job: its steps, and the plan that orders them."""
