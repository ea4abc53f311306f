"""Controls and formulas that the views of several pages share."""
