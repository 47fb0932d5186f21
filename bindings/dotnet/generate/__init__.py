"""Writes the parts of the C# binding that follow from the description of the API."""
