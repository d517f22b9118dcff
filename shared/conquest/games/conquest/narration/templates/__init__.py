"""Narration templates. They refer to generals by name, never by pronoun.

Variant lists that are used together should differ in length, or the same combinations recur.
"""
