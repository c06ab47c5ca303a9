"""Shows what an agent asks as text and fields, and turns entries back into its values."""
