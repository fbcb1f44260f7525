"""What the chat model costs: counting it, showing it and keeping to a budget."""
