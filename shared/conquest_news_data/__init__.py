"""The news reader's gazetteer, word lists and model. A package apart, so that only functions that read carry it."""
