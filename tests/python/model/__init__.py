"""docs/pixel-rules.md in NumPy. It follows that page alone, shares nothing with the library,
and favours the page's wording over speed.

A colour argument is None (unset), an int (an index) or (r, g, b).
"""
