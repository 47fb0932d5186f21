"""How each kind of value is checked and written for C, and read back."""
