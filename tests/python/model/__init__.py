"""docs/pixel-rules.md in NumPy. It shares nothing with the library, and favours the page's
wording over speed. It follows that page alone, except where a comment says "Not on the page".

A colour argument is None (unset), an int (an index) or (r, g, b).
"""
