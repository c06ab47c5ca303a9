"""What a person's message means, and requests that recur."""
