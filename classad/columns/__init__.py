"""Evaluate one expression against many ads at once.

`table` stores the ads by attribute, `column` and `operations` compute on whole columns, `walk`
follows an expression over them, and `scan` puts any ad that they cannot settle to the plain evaluator.
"""
