"""The agent's tools, one to a module. `bots.answer_wiring` lists those that the model is given."""
